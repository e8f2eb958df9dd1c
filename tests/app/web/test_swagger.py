from playwright.sync_api import expect

from app.keys import create_key
from tests.app.processes import wait_until


def test_swagger_takes_a_key_and_runs_an_example_from_local_files(page, server, store):
    secret = create_key(store.database, "desk", writes=False)
    wait_until(lambda: server.http.get("/releases").status_code == 401)
    page.goto("/docs")
    page.get_by_role("button", name="Authorize").first.click()
    page.locator(".auth-container input").fill(secret)
    page.get_by_role("button", name="Apply credentials").click()
    page.locator(".btn-done").click()
    page.locator('.opblock-post [data-path="/embed"]').click()
    with page.expect_response("**/embed*") as reply:
        page.get_by_role("button", name="Execute").click()
    assert reply.value.status == 200
    expect(page.locator(".live-responses-table")).to_contain_text("embeddings")
