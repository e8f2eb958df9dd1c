"""Releases, companies, keys and funds."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    _create_releases()
    _create_keys()
    _create_funds()


def _create_releases() -> None:
    op.create_table(
        "releases",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("as_of", sa.Date),
        sa.Column("companies", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_releases"),
    )
    op.create_table(
        "companies",
        *(sa.Column(name, sa.String, nullable=False) for name in ("release_id", "market")),
        *(sa.Column(name, sa.String, nullable=False) for name in ("ticker", "name")),
        *(sa.Column(name, sa.String) for name in ("issuer", "isin", "sector", "industry")),
        sa.Column("active", sa.Boolean, nullable=False),
        sa.PrimaryKeyConstraint("release_id", "market", "ticker", name="pk_companies"),
        sa.ForeignKeyConstraint(
            ["release_id"], ["releases.id"], name="fk_companies_release_id", ondelete="CASCADE"
        ),
    )
    live = op.create_table(
        "live",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("release_id", sa.String),
        sa.PrimaryKeyConstraint("id", name="pk_live"),
        sa.ForeignKeyConstraint(["release_id"], ["releases.id"], name="fk_live_release_id"),
    )
    op.bulk_insert(live, [{"id": 1, "release_id": None}])


def _create_keys() -> None:
    op.create_table(
        "api_keys",
        sa.Column("name", sa.String, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("writes", sa.Boolean, nullable=False),
        sa.Column("created", sa.DateTime, nullable=False),
        sa.Column("revoked", sa.DateTime),
        sa.PrimaryKeyConstraint("name", name="pk_api_keys"),
        sa.UniqueConstraint("digest", name="uq_api_keys_digest"),
    )


def _create_funds() -> None:
    op.create_table(
        "funds",
        sa.Column("id", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("updated", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_funds"),
    )
    op.create_table(
        "fund_versions",
        sa.Column("fund_id", sa.String, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("release_id", sa.String, nullable=False),
        sa.Column("document", sa.String, nullable=False),
        sa.PrimaryKeyConstraint("fund_id", "version", name="pk_fund_versions"),
        sa.ForeignKeyConstraint(
            ["fund_id"], ["funds.id"], name="fk_fund_versions_fund_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["release_id"], ["releases.id"], name="fk_fund_versions_release_id"
        ),
        sa.Index("ix_fund_versions_release_id", "release_id"),
    )
