format: 2
id: username-textbox-1fe6011c3a
version: 1
status: promoted
score: 0.89
scope: scene
intent: Fill in the textbox "Username" in "Quayside" on /login
trigger:
  route: /login
  locator: find_element(By.ID, "username")
  element: textbox "Username" in "Quayside"
  title: Welcome · Quayside
  landmarks:
  - main
  - region Cookies
steps:
- do: use
  locator: find_element(By.ID, "account-name")
  fallbacks:
  - find_element(By.NAME, "username")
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
  repair: use find_element(By.ID, "account-name")
  confidence: 1.0
tests:
- example_suite/test_with_selenium.py::test_a_wrong_password_is_refused
