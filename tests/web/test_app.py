"""What only the app does. These need it built, with CRIB_PEG_APP set to its folder."""

import hashlib
import json
import re
import shutil
import zipfile

import pytest
from harness import APP, StaticHost
from phone import ASK, READY, check_page, expect_prompt, key_in, start, tap
from playwright.sync_api import Error, expect

import crib_peg

pytestmark = pytest.mark.skipif(APP is None, reason="CRIB_PEG_APP names no built app")
LEAD = "#/analyse?hand=A4KK&dead=9Q&cut=5"
WORKER = "static/app/worker.js"
PARTS = re.compile(r"/(nemesis|strategy)/")  # of the tables, which a start does not wait for
ASK_AND_WATCH = """async ([path, body]) => {
  const { api } = await import("./static/lib/api.js");
  const progress = [];
  return [await api(path, body, undefined, (report) => progress.push(report)), progress];
}"""
SHUT = """indexedDB.open = () => { throw new DOMException("lost", "UnknownError"); };"""


def changed_app(tmp_path, changes):
    """A copy of it, as the version "newer". Each change is a function of a file's bytes."""
    folder = shutil.copytree(APP, tmp_path / "newer")
    listed = json.loads((folder / "files.json").read_text()) | {"version": "newer"}
    for name, change in changes.items():
        data = change((folder / name).read_bytes())
        (folder / name).write_bytes(data)
        listed["files"][name] = {"size": len(data), "hash": hashlib.sha256(data).hexdigest()}
    (folder / "files.json").write_text(json.dumps(listed))
    return folder


@pytest.fixture
def host():
    with StaticHost(APP) as made:
        yield made


@pytest.fixture
def phone(browser, host, tmp_path):
    """Starts a browser, which has whatever the last one stored."""
    contexts = []

    def restart():
        for context in contexts:
            context.close()
        contexts[:] = [
            browser.browser_type.launch_persistent_context(
                tmp_path / "profile",
                executable_path=shutil.which("chromium"),
                base_url=host.link,
                viewport={"width": 390, "height": 720},
            )
        ]
        return contexts[0].new_page()

    yield restart
    contexts[0].close()


def test_a_first_visit_that_is_cut_off_goes_on_and_then_works_offline(phone, host):
    host.refuses = lambda name: "strategy" in name
    page = phone()
    page.goto(LEAD)
    expect(page.get_by_role("button", name="king", exact=True)).to_be_visible()
    expect(page.locator(".app-status")).to_contain_text("could not be loaded")
    host.refuses = lambda name: False
    tap(page, "Try again")
    expect(page.locator(".verdict")).to_have_text("Lead the K")
    expect(page.locator(".app-status")).to_have_text(READY)
    session = page.context.new_cdp_session(page)
    assert session.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
    host.shutdown()
    host.server_close()
    page = phone()
    page.goto(LEAD)
    expect(page.locator(".verdict")).to_have_text("Lead the K")


def test_a_first_lead_needs_under_20_mb_and_what_needs_the_rest_waits_for_it(phone, host):
    for_this_lead = re.compile(r"nemesis/dealer-[A4K]\.zip")
    host.refuses = lambda name: bool(PARTS.search(name) and not for_this_lead.search(name)) and 503
    page = phone()
    page.goto(LEAD)
    expect(page.locator(".verdict")).to_have_text("Lead the K")
    expect(page.locator(".app-status")).to_contain_text("Not ready to work offline")
    assert sum(size for _, size in host.sent) < 20_000_000

    terms = {"mode": "play", "level": "expert", "dealer": True, "seed": 3}
    game = page.evaluate(ASK, ["games", terms])
    route, keep = f"games/{game['id']}", {"text": f"keep {' '.join(game['view']['held'][:4])}"}
    with pytest.raises(Error, match="still to be downloaded, and its site answered with error 503"):
        page.evaluate(ASK, [route, keep])  # to which the program answers with its hold and its lead
    assert page.evaluate(ASK, [route])["view"] == game["view"]
    host.refuses = lambda name: False
    assert page.evaluate(ASK, [route, keep])["view"]["stage"] == "play"
    page.locator(".app-status").get_by_role("button", name="Try again").click()
    expect(page.locator(".app-status")).to_have_text(READY)


def test_an_endgame_is_solved_while_the_player_thinks(page):
    page.add_init_script("""const { postMessage } = Worker.prototype;
      let hasCut = false;
      window.hasWorkedAhead = new Promise((done) => {
        Worker.prototype.postMessage = function (message) {
          hasCut ||= message.body === '{"text":"5"}';
          if (hasCut && message.line === "POST /api/idle")
            this.addEventListener("message", () => done());
          postMessage.call(this, message);
        };
      });""")
    page.goto("#/")
    solved, unsolved = (
        {"mode": "follow", "dealer": False, "score": score} for score in ("117-117", "116-118")
    )
    begin = """async ([terms, thinks]) => {
      const { api } = await import("./static/lib/api.js");
      const { id } = await api("games", terms);
      for (const text of ["A4KK", "5"]) await api(`games/${id}`, { text });
      if (thinks) await hasWorkedAhead;
      return `games/${id}/advice`;
    }"""
    for terms, thinks in ((solved, True), (unsolved, False)):
        route = page.evaluate(begin, [terms, thinks])
        answer, progress = page.evaluate(ASK_AND_WATCH, [route])
        assert (answer["advice"]["resolved"], progress == []) == (True, thinks)


def test_judged_games_are_not_judged_again_after_a_restart(phone):
    page = phone()
    start(page, "AA68", "5", "8 J 6 5 A A 2 K")
    first, progress = page.evaluate(ASK_AND_WATCH, ["stats", {}])
    assert (first["deals"], bool(progress)) == (1, True)
    page = phone()
    page.goto("#/")
    assert page.evaluate(ASK_AND_WATCH, ["stats", {}]) == [first, []]


def test_an_update_comes_whole_and_waits_for_the_game_to_end(phone, host, tmp_path):
    page = phone()
    start(page, "A4KK", "5")
    expect(page.locator(".app-status")).to_have_text(READY)
    changes = {
        "index.html": lambda data: data.replace(b">Study<", b">Newer<"),
        "static/main.js": lambda data: data + b"\n",
    }
    host.folder = changed_app(tmp_path, changes)
    waiting = """async () => (await (await caches.match("next"))?.json())?.version"""
    asked = []
    for is_whole in (False, True):
        host.refuses = lambda name, is_whole=is_whole: (
            asked.append(name) or ("main.js" in name and not is_whole)
        )
        page.reload()
        expect(page.locator(".verdict")).to_contain_text("Lead the")
        while is_whole and page.evaluate(waiting) != "newer":
            page.wait_for_timeout(100)
        while not is_whole and asked.count("/club/app/static/main.js") < 2:  # it is retried once
            page.wait_for_timeout(100)
        assert (page.evaluate(waiting) == "newer") == is_whole
    page.reload()
    expect_prompt(page, "Your lead")
    expect(page.locator("nav")).to_contain_text("Study")
    page.get_by_role("link", name="Follow").click()
    tap(page, "Put away")
    expect(page.get_by_text("Games put away")).to_be_visible()
    page.reload()
    expect(page.locator("nav")).to_contain_text("Newer")
    expect(page.locator(".app-status")).to_have_text(READY)
    expect(page.locator("nav")).to_contain_text("Newer")


def test_two_tabs_and_a_killed_one_leave_one_true_game(page):
    start(page, "A4KK", "5")
    other = page.context.new_page()
    other.goto(page.url)
    for tab in (page, other):
        expect(tab.locator(".verdict")).to_contain_text("Lead the")
    key_in(page, "K")
    expect_prompt(page, "Their card at 10")
    other.get_by_role("button", name="4", exact=True).dispatch_event("click")
    expect(other.locator(".dock > .error")).to_contain_text("The game had moved on")
    key_in(other, "5")
    expect_prompt(other, "Your card at 15")
    other.close(run_before_unload=False)
    page.reload()
    expect_prompt(page, "Your card at 15")


def test_an_entry_is_stored_on_a_new_connection_or_else_is_not_taken(page):
    start(page, "A4KK", "5")
    expect(page.locator(".verdict")).to_contain_text("Lead the")
    (worker,) = page.workers
    worker.evaluate("""() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...given) {
        self.database = this.transaction.db;
        if (self.isFull) throw new DOMException("full", "QuotaExceededError");
        return put.apply(this, given);
      };
      self.isFull = true;
    }""")
    key_in(page, "K")
    expect(page.locator(".dock > .error")).to_contain_text("storage is full")
    worker.evaluate("self.isFull = false; database.close()")  # as Safari does in the background
    key_in(page, "4")
    expect_prompt(page, "Their card at 4")
    worker.evaluate(f"{SHUT} database.close()")
    key_in(page, "5")
    expect(page.locator(".dock > .error")).to_contain_text("has shut the app's storage")
    worker.evaluate("delete indexedDB.open")
    key_in(page, "6")
    expect_prompt(page, "Your card at 10")
    expect(page.locator(".verdict")).to_contain_text("Play the")
    worker.evaluate("""() => { // one transaction is never answered, and time flies while it is not
      const [{ transaction }, realInterval] = [IDBDatabase.prototype, setInterval];
      IDBDatabase.prototype.transaction = () => {
        IDBDatabase.prototype.transaction = transaction;
        self.setInterval = (tick) => (self.setInterval = realInterval)(tick, 1);
        return { objectStore: () => ({ get: () => ({}) }) };
      };
    }""")
    key_in(page, "A")
    expect_prompt(page, "Their card at 11")


def test_an_ipad_whose_storage_has_shut_gives_advice_but_takes_no_game(phone, host, tmp_path):
    """Nor does it compile either of the modules with which Pyodide crashes iOS."""
    in_the_worker = f"""{SHUT}
      Object.defineProperty(navigator, "platform", {{ value: "MacIntel" }});
      self.compiled = [];
      const {{ compile, Module }} = WebAssembly;
      const note = (bytes) => compiled.push(new TextDecoder().decode(bytes.slice(0, 2000)));
      WebAssembly.compile = (bytes) => note(bytes) && compile(bytes);
      const construct = (_, [bytes]) => note(bytes) && new Module(bytes);
      WebAssembly.Module = new Proxy(Module, {{ construct }});"""
    host.folder = changed_app(tmp_path, {WORKER: lambda data: in_the_worker.encode() + data})
    page = phone()
    page.add_init_script("""Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });
      localStorage.setItem("crib-peg has stored", true);""")
    page.goto(LEAD)
    expect(page.locator(".verdict")).to_have_text("Lead the K")
    compiled = "".join(page.workers[0].evaluate("compiled"))
    assert (bool(compiled), re.findall("trampoline_call|JsvError_Check", compiled)) == (True, [])
    page.get_by_role("link", name="Follow").click()
    expect(page.locator(".start .error")).to_contain_text("Close the app and open it again")
    with pytest.raises(Error, match="has shut the app's storage"):
        page.evaluate(ASK, ["games", {"mode": "follow", "dealer": False}])


def test_a_write_whose_answer_is_lost_is_not_made_twice(page):
    page.goto(LEAD)
    expect(page.locator(".verdict")).to_have_text("Lead the K")
    page.workers[0].evaluate("""() => {
      const usual = Object.getOwnPropertyDescriptor(IDBTransaction.prototype, "oncomplete");
      Object.defineProperty(IDBTransaction.prototype, "oncomplete", { set() {
        Object.defineProperty(IDBTransaction.prototype, "oncomplete", usual);
        self.lost = new Error("lost");
        this.oncomplete = () => this.onerror({ target: { error: self.lost } });
      } });
    }""")
    page.evaluate(ASK, ["games", {"mode": "follow", "dealer": False}])
    assert page.workers[0].evaluate("Boolean(self.lost)")
    assert len(page.evaluate(ASK, ["games"])["games"]) == 1


def test_games_are_exported_from_a_browser_that_stores_nothing(phone, host, tmp_path):
    host.folder = changed_app(tmp_path, {WORKER: lambda data: SHUT.encode() + data})
    page = phone()
    page.add_init_script(SHUT)
    start(page)
    expect_prompt(page, "Your six cards")
    page.get_by_role("link", name="Follow").click()
    expect(page.get_by_text("This browser stores nothing here")).to_be_visible()
    with page.expect_download() as download:
        tap(page, "Export everything")
    names = zipfile.ZipFile(download.value.path()).namelist()
    assert len([name for name in names if name.endswith(".crib")]) == 1


@pytest.mark.parametrize("step", [b"compileStreaming", b"instantiate"])
def test_running_out_of_memory_ends_the_start_in_plain_words(phone, host, tmp_path, step):
    full = b"WebAssembly.%s = async () => { throw RangeError('Out of memory'); };" % step
    host.folder = changed_app(tmp_path, {WORKER: lambda data: full + data})
    page = phone()
    page.goto(LEAD)
    expect(page.locator(".app-status")).to_contain_text("there is not enough memory")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()


def test_an_export_is_a_data_folder_and_imports_once(page, data):
    start(page, "AA68", "5", "8 J 6 5 A A 2 K", opponent="Al")
    expect_prompt(page, "Your hand")
    page.get_by_role("link", name="Follow").click()
    expect(page.get_by_text("has not promised to keep your games")).to_be_in_viewport()
    check_page(page)
    tap(page, "Switch between light and dark")
    with page.expect_download() as download:
        tap(page, "Export everything")
    zipfile.ZipFile(download.value.path()).extractall(data)
    assert (crib_peg.profiles()[0].deals, crib_peg.stats(effort=0).deals) == (1, 1)
    game = crib_peg.follow("A4KK", cut="5", opponent="Bo")
    game.close()
    crib_peg.learn("Cy", "I was pone play 8 J 6 5 A A 2 K")
    assert json.loads((data / "settings.json").read_text()) == {"theme": "dark"}
    (data / "settings.json").write_text('{"theme": "light", "usual opponent": "tournament"}')
    (data / "records" / "junk.crib").write_text("junk")
    zipped = shutil.make_archive(data.parent / "both", "zip", data)
    for said in ("Imported 1 new game.", "Already here: 2."):
        page.get_by_label("Import a zip").set_input_files(zipped)
        expect(page.get_by_text(said)).to_be_in_viewport()
    expect(page.get_by_text("Passed over")).to_contain_text("records/junk.crib")
    expect(page.locator(".games li")).to_have_count(2)
    expect(page.locator("summary", has_text="Cy")).to_be_visible()
    expect(page.get_by_label("Or their style")).to_have_value("tournament")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    game.path.write_text(game.path.read_text().replace("cut 5", "cut 7"))
    page.get_by_label("Import a zip").set_input_files(shutil.make_archive(zipped, "zip", data))
    expect(page.locator(".games li", has_text="imported copy")).to_have_count(1)
    page.get_by_label("Import a zip").set_input_files(data / "settings.json")
    expect(page.get_by_text("not a zip")).to_be_visible()
    expect(page.get_by_text("Kept twice")).to_have_count(0)


def test_a_csv_goes_to_the_share_sheet_on_the_home_screen(page):
    page.add_init_script("""Object.assign(navigator, { standalone: true, canShare: () => true });
      window.shared = new Promise((done) => {
        navigator.share = async ({ files: [file] }) => done([file.name, await file.text()]);
      });""")
    start(page, "AA68", "5", "8 J 6 5 A A 2 K")
    expect_prompt(page, "Your hand")
    page.goto(page.url.replace("#/follow/", "#/review/"))
    page.get_by_role("link", name="Download CSV").click()
    name, text = page.evaluate("window.shared")
    assert (name, text.partition(",")[0]) == ("review.csv", "deal")


def test_a_solve_shows_its_progress_gives_way_to_a_tap_and_equals_the_native_one(page):
    page.goto("#/analyse?hand=A4KK&cut=5&score=117-117")
    expect(page.locator(".dock progress")).to_be_visible()
    key_in(page, "K")
    expect_prompt(page, "Their card at 10")
    expect(page.locator(".advice")).to_contain_text("solved for this score")
    asked = {"hand": "A4KK", "cut": "5", "start_score": "117-117"}
    values = [play["value"] for play in page.evaluate(ASK, ["advice", asked])["plays"]]
    native = crib_peg.advise(**asked).plays
    assert values == pytest.approx([play.value for play in native], abs=1e-5)
    asked = {"cards": "37794K", "score": "113-113"}
    values = [hold["value"] for hold in page.evaluate(ASK, ["discard", asked])["holds"]]
    native = crib_peg.discard(**asked).holds
    assert values == pytest.approx([hold.value for hold in native], abs=1e-5)
