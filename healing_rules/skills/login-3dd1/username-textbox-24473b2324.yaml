format: 2
id: username-textbox-24473b2324
version: 1
status: promoted
score: 0.89
scope: scene
intent: Fill in the textbox "Username" in "Quayside" on /login
trigger:
  route: /login
  locator: locator("#username")
  element: textbox "Username" in "Quayside"
  title: Welcome · Quayside
  landmarks:
  - main
  - region Cookies
steps:
- do: use
  locator: get_by_label("Username", exact=True)
  fallbacks:
  - get_by_role("textbox", name="Username", exact=True)
constraints:
  role: textbox
  label: Username
reflection:
  cause: renamed
  evidence:
  - the id "username" is now "account-name"
  - 'stayed: label, role, tag, name, section, place among its neighbours'
  - 'changed: id "username" → "account-name"'
  - 'runner-up: textbox "Password" in "Quayside" (0.00), ruled out: "Password" was already there, beside "Username"'
  - 'admitted: it has the same label'
  repair: use get_by_label("Username", exact=True)
  confidence: 1.0
tests:
- example_suite/test_with_playwright.py::test_signing_in_opens_the_orders
