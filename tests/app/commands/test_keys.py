import pytest

from models.errors import PeermapError


def test_create_list_and_revoke(command_line, store, connect):
    secret = command_line("keys", "create", "desk", "--write").strip()
    key = {"Authorization": f"Bearer {secret}"}
    assert connect().get("/releases", headers=key).status_code == 200
    command_line("keys", "revoke", "desk")
    assert connect().get("/releases", headers=key).status_code == 401
    listed = command_line("keys", "list")
    assert listed.startswith("desk  write")
    assert "revoked" in listed
    assert secret not in listed

    for args, message in [
        (("create", "desk"), "taken"),
        (("create", "two words"), "letters"),
        (("revoke", secret), "No key has that name"),
    ]:
        with pytest.raises(PeermapError, match=message):
            command_line("keys", *args)
