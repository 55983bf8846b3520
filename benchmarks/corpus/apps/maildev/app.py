"""MailDev's own inbox, from 1 to 2, with four mails."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def release(number):
    return Release(number, npm=[f"maildev@{number}", "nodemailer@6.9.16"], serve="node serve.js")


def inbox(tab, version):
    for _ in range(100):  # the mails are sent just after the server starts
        tab.goto("/")
        if tab.evaluate("fetch('email').then(answer => answer.json()).then(mails => mails.length)") == 4:
            break
        tab.wait_for_timeout(200)
    tab.get_by_text("Freezer 2 is too warm").wait_for()


def does(call):
    return f'[ng-click="{call}"]'


def invoice(tab, version):
    inbox(tab, version)
    tab.get_by_text("Invoice 2093 for March").click()
    tab.frame_locator(".panel-html").get_by_text("418.00").wait_for()


def show(tab, panel):
    tab.locator(DISPLAY).click()
    tab.locator(does(f"show('{panel}')")).click()


def plain(tab, version):
    invoice(tab, version)
    show(tab, "plain")
    if version == "new":  # a switch moved into this menu
        tab.get_by_title("Additional configuration").click()
    tab.wait_for_timeout(300)


def display(tab, version):
    invoice(tab, version)
    show(tab, "headers")
    tab.locator(DISPLAY).click()
    tab.wait_for_timeout(300)


def viewport(tab, version):
    invoice(tab, version)
    tab.locator(VIEWPORT).click()
    tab.wait_for_timeout(300)


def attachments(tab, version):
    invoice(tab, version)
    if version == "old":
        tab.locator(does("show('attachments')")).click()
    else:  # two buttons moved into a menu
        show(tab, "attachments")
        tab.locator(".dropdown-trigger").nth(2).click()
    tab.wait_for_timeout(300)


def header(name):
    return f".panel-headers tr:has(strong:text-is('{name}')) td >> nth=1"


DISPLAY, VIEWPORT = ".dropdown-trigger >> nth=0", ".dropdown-trigger >> nth=1"

APPLICATION = Application(
    release("1.1.0"),
    release("2.1.0"),
    [
        Screen(
            "inbox",
            inbox,
            [
                Target("click", ".brand", ".brand"),
                Target("enter", ".search-input", ".search-input"),
                Target("click", does("refreshList()"), does("refreshList()")),
                Target("click", does("deleteAll()"), does("deleteAll()")),
                Target("list", "a.email-item", "a.email-item-link"),
                Target("list", ".subline-from", ".title-subline"),
                Target("click", "a.email-item", "a.email-item-link", each=3),
                Target("read", ".email-list .title >> nth=0", ".email-list .title >> nth=0"),
                Target("read", ".subline-from >> nth=1", ".title-subline >> nth=1"),
                Target("read", ".subline-from >> nth=3", ".title-subline >> nth=3"),
                Target("read", ".subline-time >> nth=0", ".subline >> nth=0"),
                Target("read", ".main-content h2", ".main-content h2"),
                Target("click", does("showConfig()"), "a:text-is('Configure your project')"),
                Target("click", "a:text-is('visit this project on GitHub')", "a:text-is('GitHub repository')"),
                Target("read", ".main-content small", ".main-content small"),
            ],
        ),
        Screen(
            "plain",
            plain,
            [
                Target("click", DISPLAY, DISPLAY),
                Target("click", does("delete(item)"), does("delete(item)")),
                Target("click", "a[href$='/download']", "a[href$='/download']"),
                Target("click", does("toggleAutoShow()"), "#toggle-auto-show"),
                Target("read", ".panel-plain", ".panel-plain"),
                Target("read", ".current .title", ".current .title", also=".email-meta .subject"),
                Target("read", ".current .subline-time", ".current .subline"),
            ],
        ),
        Screen(
            "display",
            display,
            [
                Target("click", does("show('html')"), does("show('html')")),
                Target("click", does("show('plain')"), does("show('plain')")),
                Target("click", does("show('headers')"), does("show('headers')")),
                Target("click", does("show('source')"), does("show('source')")),
                Target("click", does("show('attachments')"), does("show('attachments')")),
                Target("see", ".panel-headers th >> nth=0", None),
                Target("see", ".panel-headers th >> nth=1", None),
                Target("list", ".panel-headers tbody tr", ".panel-headers tbody tr"),
                Target("read", header("subject"), header("subject")),
                Target("read", header("from"), header("from")),
                Target("read", header("cc"), header("cc")),
                Target("see", "strong:text-is('message-id')", "strong:text-is('message-id')"),
            ],
        ),
        Screen(
            "viewport",
            viewport,
            [
                Target("click", VIEWPORT, VIEWPORT),
                Target("click", does("resize('320px')"), does("resize('320px')")),
                Target("click", does("resize('480px')"), None),
                Target("click", does("resize('600px')"), None),
                Target("click", does("resize()"), does("resize()")),
                Target("list", ".dropdown-trigger.open + ul a", ".dropdown-trigger.open + ul a"),
                Target("click", ".toolbar-right a", ".brand"),
                Target("click", "a.email-item >> nth=3", "a.email-item-link >> nth=3"),
            ],
        ),
        Screen(
            "attachments",
            attachments,
            [
                Target("click", ".panel-attachments a", ".panel-attachments a", each=2),
                Target("list", ".panel-attachments a", ".panel-attachments a"),
                Target("click", does("relay(item)"), does("relay(item)")),
                Target("click", does("relayTo(item)"), does("relayTo(item)")),
                Target("read", ".current .subline-from", ".current .title-subline"),
            ],
        ),
    ],
)
