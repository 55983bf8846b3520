"""Verdaccio's own web interface, from 4 to 6, with three small packages and no uplinks."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def release(number):
    serve = "verdaccio --config config.yaml --listen 127.0.0.1:$PORT"
    return Release(number, npm=[f"verdaccio@{number}"], build="node seed.js", serve=serve)


def home(tab, version):
    tab.goto("/")
    tab.get_by_text("Stacks cartons on a pallet").wait_for()


def login(tab, version):
    home(tab, version)
    tab.get_by_role("button", name="Login").click()
    tab.locator("input[type=password]").wait_for()
    tab.wait_for_timeout(400)


def package(tab, version):
    tab.goto("/-/web/detail/barcode-check")
    tab.get_by_text("Works offline").wait_for()


def dependencies(tab, version):
    package(tab, version)
    tab.get_by_role("tab").nth(1).click()
    tab.get_by_text("depot-lint").wait_for()


def versions(tab, version):
    package(tab, version)
    tab.get_by_role("tab").nth(2).click()
    tab.get_by_text("0.9.0").wait_for()


def words(text):
    return f":text-is('{text}')"


def mark(name):
    return f"[data-testid='{name}']"


APPLICATION = Application(
    release("4.0.4"),
    release("6.0.5"),
    [
        Screen(
            "home",
            home,
            [
                Target("click", "header a[href='/']", "header a[href='/']"),
                Target("enter", "header input", "header input"),
                Target("click", "a[title=Documentation]", None),
                Target("click", "#header--button-login", mark("header--button-login")),
                Target("list", "ul.package", "ul.package"),
                Target("click", "ul.package a[href*=detail]", "ul.package a[href*=detail]", each=2),
                Target("click", "button[aria-label=Homepage] >> nth=1", "button[aria-label=Homepage] >> nth=1"),
                Target("click", "button[aria-label=Bugs] >> nth=2", "button[aria-label=Bugs] >> nth=2"),
                Target("read", words("Stacks cartons on a pallet"), words("Stacks cartons on a pallet")),
                Target("read", words("v1.2.3"), words("v1.2.3")),
                Target("read", words("v2.1.0"), words("v2.1.0")),
                Target("read", words("ISC"), words("ISC")),
                Target("read", words("Depot tooling") + " >> nth=1", words("Depot tooling") + " >> nth=1"),
                Target("read", ".e1vil7f02 >> nth=0", ".enco8p310 >> nth=0"),
                Target("see", words("barcode"), words("barcode")),
                Target("list", "ul.package >> nth=0 >> .e1n77lk80", "ul.package >> nth=0 >> .MuiChip-root"),
            ],
        ),
        Screen(
            "login",
            login,
            [
                Target("see", "[role=dialog] h2", "[role=dialog] h6"),
                Target("enter", "#login--form-username", "#login--dialog-username"),
                Target("enter", "#login--form-password", "#login--dialog-password"),
                Target("click", "#login--form-cancel", mark("close-login-dialog-button")),
                Target("click", "#login--form-submit", "#login--dialog-button-submit"),
            ],
        ),
        Screen(
            "package",
            package,
            [
                Target("click", "#dependencies-tab", "#dependencies-tab"),
                Target("click", "#versions-tab", "#versions-tab"),
                Target("click", "#uplinks-tab", "#uplinks-tab"),
                Target("see", ".markdown-body h2", ".markdown-body h2"),
                Target("click", ".markdown-body p a", ".markdown-body p a"),
                Target("read", ".detail-info b", ".detail-info h6 > div"),
                Target("read", ".detail-info p", ".detail-info > div >> nth=0"),
                Target("click", "a[title='Visit homepage']", "a[aria-label='Visit homepage']"),
                Target("click", "a[title='Open an issue']", "a[aria-label='Open an issue']"),
                Target("click", "a[title='Download tarball']", mark("download-tarball-btn")),
                Target("see", words("Installation"), words("Installation")),
                Target("read", ".e1mfrkg71 >> nth=0", ".em5nldk0 >> nth=0"),
                Target("read", ".e1mfrkg71 >> nth=1", ".em5nldk0 >> nth=1"),
                Target("click", "[title='Copy to Clipboard'] >> nth=0", mark("installNpm")),
                Target("click", "[title='Copy to Clipboard'] >> nth=2", mark("installPnpm")),
                Target("click", "[title='Copy to Clipboard'] >> nth=3", mark("repositoryID")),
                Target("see", words("Install using Yarn"), None),
                Target("click", "a[href$='.git']", "a[href$='.git']"),
                Target("read", words(">=18"), words(">=18")),
                Target("read", words(">=9"), words(">=9")),
                Target("read", ".eu08g3b2 > span > span", ".MuiChip-label:has-text('License')"),
                Target("click", "a[href^=mailto]", "a[href^=mailto]"),
                Target("read", words("Depot tooling"), words("Depot tooling")),
            ],
        ),
        Screen(
            "dependencies",
            dependencies,
            [
                Target("click", "#readme-tab", "#readme-tab"),
                Target("read", words("dependencies (2)"), words("dependencies (2)")),
                Target("see", words("devDependencies (1)"), words("devDependencies (1)")),
                Target("click", ".dep-tag >> nth=1", mark("pallet-plan")),
                Target("click", ".dep-tag >> nth=2", mark("depot-lint")),
                Target("list", ".dep-tag", mark("dependencies-box") + " [role=button]"),
            ],
        ),
        Screen(
            "versions",
            versions,
            [
                Target("read", words("Current Tags"), "h6:has-text('Current Tags')"),
                Target("see", words("latest"), words("latest")),
                Target("read", ".version-item >> nth=0 >> span >> nth=1", mark("tag-latest") + " >> " + words("1.2.3")),
                Target("list", "h3:text-is('Version History') + ul > li", "li[data-testid^=version-]"),
                Target("read", words("1.0.0"), words("1.0.0")),
                Target("read", ".version-item >> nth=3 >> span >> nth=1", mark("version-list-text") + " span >> nth=2"),
            ],
        ),
    ],
)
