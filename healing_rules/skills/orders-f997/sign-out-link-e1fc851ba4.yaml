format: 2
id: sign-out-link-e1fc851ba4
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the link "Sign out" on /orders
trigger:
  route: /orders
  locator: locator("#sign-out")
  element: link "Sign out"
  title: Orders · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region All orders
steps:
- do: reveal
  locator: get_by_role("button", name="Account", exact=True)
constraints:
  role: link
  label: Sign out
post_checks:
- navigation
- request
reflection:
  cause: hidden
  evidence:
  - it is now behind button "Account"
  - 'admitted: it says the same'
  repair: open get_by_role("button", name="Account", exact=True)
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_signing_out_returns_to_the_login
