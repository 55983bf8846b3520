format: 2
id: log-in-button-ac27f611c4
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the button "Sign in" in "Quayside" on /login
trigger:
  route: /login
  locator: get_by_role("button", name="Sign in")
  element: button "Sign in" in "Quayside"
  title: Welcome · Quayside
  landmarks:
  - main
  - region Cookies
steps:
- do: use
  locator: get_by_role("button", name="Log in")
  fallbacks:
  - get_by_role("button", name="Log in", exact=True)
constraints:
  role: button
  label: Log in
post_checks:
- navigation
- request
reflection:
  cause: reworded
  evidence:
  - '"Sign in" now reads "Log in"'
  - 'stayed: role, tag, section, place among its neighbours'
  - 'changed: label "Sign in" → "Log in", id "sign-in" → "log-in", classes "btn btn-primary" → "button button--solid"'
  - 'runner-up: button "Reject all" in "Cookies" (0.00), ruled out: "Reject all" is not "Sign in": "reject" is another action than "login"'
  - 'admitted: it says the same'
  repair: use get_by_role("button", name="Log in")
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_signing_in_opens_the_orders
