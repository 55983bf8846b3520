import pytest

from pytest_evoskill.matching.wording import other_unit
from pytest_evoskill.matching.words import conflict, is_destructive, likeness, words
from pytest_evoskill.page.stability import is_generated


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("maxRetryCount", ["max", "retry", "count"]),
        ("HTTPServer_port-2", ["http", "server", "port", "2"]),
        ("保存する", ["保", "存", "す", "る"]),
        ("\u200fשמור טיוטה", ["שמור", "טיוטה"]),
        ("सहेजें", ["सहेजें"]),
        ("×", ["×"]),
        ("", []),
    ],
)
def test_words_are_split_in_any_script_and_case_style(text, expected):
    assert words(text) == expected


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Sign in", "Log in"),
        ("Ok", "Save"),
        ("Add to basket", "Add to cart"),
        ("Run report", "Run"),
        ("Archive", "Archive thread"),
        ("Surname:", "Last name *"),
        ("Inbox (3)", "Inbox (12)"),
        ("Delete", "fa-trash"),
        ("Next", "›"),
        ("Orders", "View orders"),
        ("Email", "E-mail address"),
        ("Show 25 rows", "25 rows per page"),
    ],
)
def test_rewordings_are_alike_and_do_not_conflict(a, b):
    assert likeness(a, b) == pytest.approx(likeness(b, a))
    assert likeness(a, b) > 0.5
    assert conflict(a, b) is None


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("Approve leave", "Reject leave"),
        ("Publish", "Unpublish"),
        ("Next", "Previous"),
        ("Sign in", "Sign up"),
        ("Turn on", "Turn off"),
        ("Saved", "Not saved"),
        ("Save", "Don't save"),
        ("Submit claim", "Save draft"),
        ("Save", "Save draft"),
        ("Save", "Save and publish"),
        ("Delete", "Delete all"),
        ("Select", "Select all"),
        ("Save", "Save as"),
        ("Follow", "Following"),
        ("Users", "Add user"),
        ("View selected", "View all"),
        ("Edit roles", "Request edit access"),
        ("Home phone", "Work phone"),
        ("PO-7731", "PO-7732"),
        ("Pay $10.00", "Pay $100.00"),
        ("XL", "XXL"),
        ("Plan A", "Plan B"),
        ("Export CSV", "Export PDF"),
        ("春の新作", "秋の新作"),
    ],
)
def test_labels_that_cannot_mean_the_same_conflict_both_ways(a, b):
    assert conflict(a, b)
    assert conflict(b, a)


def test_only_what_is_hard_to_undo_is_destructive():
    assert all(map(is_destructive, ["Delete", "Remove member", "Pay now", "Cancel subscription"]))
    assert not any(map(is_destructive, ["Cancel", "Close dialog", "Save", "Search", ""]))


def test_made_up_names_are_told_from_chosen_ones():
    assert all(map(is_generated, [":r1f:", "css-1x2y3z4", "ember412", "Card_root__a9Xk2", "mui-17"]))
    assert not any(map(is_generated, ["save-button", "col-md-6", "id_first_name", "MuiButton-root", "address2"]))


@pytest.mark.parametrize("text", ["‹{}›", "Auftrag ‹{}›", "12 kg ‹{}›"])
def test_the_letters_of_a_digest_are_no_unit(text):
    assert other_unit(text.format("609ce"), text.format("41a7e")) is None
    assert other_unit(text.format("609ce") + " 5 ml", text.format("41a7e") + " 5 cl") == '"cl" is not "ml"'
