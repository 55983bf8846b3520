"""A print shop's jobs on Material-UI 3, moved to MUI 5 as the migration guides say."""

from benchmarks.corpus.application import Application, Release, Screen, Target


def jobs(tab, version):
    tab.goto("/")
    tab.get_by_text("J-882").wait_for()
    tab.evaluate("document.fonts.ready")


def dialog(tab, version):
    jobs(tab, version)
    tab.get_by_role("button", name="New job").click()
    tab.get_by_role("button", name="Create").click()
    tab.get_by_text("A title is needed").wait_for()
    tab.wait_for_timeout(500)


def toast(tab, version):
    jobs(tab, version)
    tab.get_by_text("archive", exact=True).first.click()
    tab.get_by_text("J-880 archived").wait_for()
    tab.wait_for_timeout(500)


def press_select(tab, version):
    jobs(tab, version)
    tab.get_by_text("All presses").click()
    tab.get_by_text("Litho").wait_for()
    tab.wait_for_timeout(500)


APPLICATION = Application(
    Release(
        "3.9.4",
        npm=["@material-ui/core@3.9.4", "material-icons@1.13.12", "react@16.14.0", "react-dom@16.14.0", "htm@3.1.1"],
        build="cp $VERSION.html index.html",
    ),
    Release(
        "5.16.7",
        npm=["@mui/material@5.16.7", "material-icons@1.13.12", "react@18.3.1", "react-dom@18.3.1", "htm@3.1.1"],
        build="cp $VERSION.html index.html",
    ),
    [
        Screen(
            "jobs",
            jobs,
            [
                Target("click", "header button", "header button", each=3),
                Target("see", "header h2, header h6", "header h6"),
                Target("read", "[class*=MuiBadge-badge]", "[class*=MuiBadge-badge]"),
                Target("click", "[role=tab]:has-text('Quotes')", "[role=tab]:has-text('Quotes')"),
                Target("list", "[role=tab]", "[role=tab]"),
                Target("enter", ".row input[type=text]", ".row input[type=text]"),
                Target("click", ".row [role=button][aria-haspopup]", ".row [role=combobox]"),
                Target("click", ".row input[type=checkbox]", ".row input[type=checkbox]"),
                Target("see", ".row [class*=MuiChip-label]", ".row [class*=MuiChip-label]"),
                Target("click", "[class*=MuiChip-deleteIcon]", "[class*=MuiChip-deleteIcon]"),
                Target("click", "button[title=Export]", "button[aria-label=Export]"),
                Target("click", "button:has-text('New job')", "button:has-text('New job')"),
                Target("click", "thead input", "thead input"),
                Target("click", "tbody input", "tbody input", each=2),
                Target("click", "th [role=button]:has-text('Copies')", "th [role=button]:has-text('Copies')"),
                Target("click", "th [role=button]:has-text('Job')", "th [role=button]:has-text('Job')"),
                Target("click", "a:text-is('J-881')", "a:text-is('J-881')"),
                Target("read", "tbody tr >> nth=2 >> td >> nth=3", "tbody tr >> nth=2 >> td >> nth=3"),
                Target("read", "tbody [class*=MuiChip-label] >> nth=1", "tbody [class*=MuiChip-label] >> nth=1"),
                Target("click", "tbody button:has-text('edit')", "tbody button:has-text('edit')", each=2),
                Target(
                    "click", "tbody button:has-text('archive') >> nth=2", "tbody button:has-text('archive') >> nth=2"
                ),
                Target(
                    "click",
                    "tbody button:has-text('more_vert') >> nth=1",
                    "tbody button:has-text('more_vert') >> nth=1",
                ),
                Target("list", "tbody tr", "tbody tr"),
                Target("list", "th [role=button]", "th [role=button]"),
                Target(
                    "click",
                    "[class*=MuiTablePagination-root] [aria-haspopup]",
                    "[class*=MuiTablePagination-root] [aria-haspopup]",
                ),
                Target("read", "[class*=MuiTablePagination-caption] >> nth=1", ".MuiTablePagination-displayedRows"),
                Target("see", "[class*=MuiTablePagination-caption] >> nth=0", ".MuiTablePagination-selectLabel"),
                Target(
                    "click",
                    "[class*=MuiTablePagination-actions] button",
                    "[class*=MuiTablePagination-actions] button",
                    each=2,
                ),
                Target("click", "[class*=MuiExpansionPanelSummary-root]", ".MuiAccordionSummary-root"),
            ],
        ),
        Screen(
            "dialog",
            dialog,
            [
                Target("see", "[class*=MuiDialogTitle-root] > *", ".MuiDialogTitle-root"),
                Target("see", "[class*=MuiDialogContentText-root]", "[class*=MuiDialogContentText-root]"),
                Target("enter", "[role=dialog] input[type=text]", "[role=dialog] input[type=text]"),
                Target("read", "[class*=MuiFormHelperText-root]", "[class*=MuiFormHelperText-root]"),
                Target("enter", "input[type=number]", "input[type=number]"),
                Target("enter", "input[type=date]", "input[type=date]"),
                Target("click", "[role=dialog] [aria-haspopup]", "[role=dialog] [aria-haspopup]"),
                Target("click", "input[type=radio]", "input[type=radio]", each=2),
                Target("click", "[role=dialog] input[type=checkbox]", "[role=dialog] input[type=checkbox]"),
                Target(
                    "enter",
                    "textarea:not([aria-hidden]):not([readonly])",
                    "textarea:not([aria-hidden]):not([readonly])",
                ),
                Target("click", "[role=dialog] button", "[role=dialog] button", each=2),
            ],
        ),
        Screen(
            "toast",
            toast,
            [
                Target("read", "[class*=MuiSnackbarContent-message]", ".MuiAlert-message"),
                Target("click", "button:has-text('Undo')", "button:has-text('Undo')"),
                Target("click", "button:has-text('close')", "button:has-text('close')"),
            ],
        ),
        Screen(
            "press_select",
            press_select,
            [
                Target("click", "[role=option]", "[role=option]", each=3),
                Target("list", "[role=option]", "[role=option]"),
            ],
        ),
    ],
)
