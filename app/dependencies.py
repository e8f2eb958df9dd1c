"""What a route may ask for. Only the session costs a thread or touches the database."""

import logging
from collections.abc import Iterator
from typing import Annotated

from fastapi import Depends, HTTPException, Query, Request
from sqlalchemy.orm import Session

from app.database.connection import DatabaseUnavailableError
from app.releases.store import UnknownReleaseError
from app.service import Service
from models.errors import ReleaseError
from models.release import Release

_RETRY = {"Retry-After": "2"}
log = logging.getLogger("peermap")


def service_of(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


async def open_release(
    request: Request,
    release: Annotated[
        str | None, Query(description="Answer as of this release, rather than the live one.")
    ] = None,
) -> Release:
    try:
        return await service_of(request).releases.get(release)
    except UnknownReleaseError as error:
        raise HTTPException(404, str(error)) from error
    except ReleaseError as error:
        raise HTTPException(503, str(error), _RETRY) from error


async def _service(request: Request) -> Service:
    return service_of(request)


def _session(request: Request) -> Iterator[Session]:
    """Every change passes through here, so this is the one place that turns a read key away."""
    caller = request.scope.get("user")
    if caller and not caller.writes and request.method not in ("GET", "HEAD"):
        raise HTTPException(403, "This key only reads. Use one made with `--write`.")
    try:
        with service_of(request).database.session() as session:
            yield session
    except DatabaseUnavailableError as error:
        log.error("%s", error)
        detail = "The database is unreachable or its disk is full. Searches still work."
        raise HTTPException(503, detail, _RETRY) from error


ReleaseDep = Annotated[Release, Depends(open_release)]
ServiceDep = Annotated[Service, Depends(_service)]
SessionDep = Annotated[Session, Depends(_session, scope="function")]
