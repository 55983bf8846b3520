format: 2
id: log-in-button-d9d519f665
version: 1
status: promoted
score: 0.89
scope: scene
intent: Click the button "Sign in" in "Quayside" on /login
trigger:
  route: /login
  locator: find_element(By.CSS_SELECTOR, "#login-form .btn-primary")
  element: button "Sign in" in "Quayside"
  title: Welcome · Quayside
  landmarks:
  - main
  - region Cookies
steps:
- do: use
  locator: find_element(By.ID, "log-in")
  fallbacks:
  - find_element(By.XPATH, "//button[normalize-space()='Log in']")
constraints:
  role: button
  label: Log in
post_checks:
- navigation
- request
reflection:
  cause: renamed
  evidence:
  - the class "btn-primary" is gone
  - 'stayed: role, tag, section, place among its neighbours'
  - 'changed: label "Sign in" → "Log in", id "sign-in" → "log-in", classes "btn btn-primary" → "button button--solid"'
  - 'runner-up: button "Reject all" in "Cookies" (0.00), ruled out: "Reject all" is not "Sign in": "reject" is another action than "login"'
  - 'admitted: it says the same'
  repair: use find_element(By.ID, "log-in")
  confidence: 1.0
tests:
- example_suite/test_with_selenium.py::test_a_wrong_password_is_refused
