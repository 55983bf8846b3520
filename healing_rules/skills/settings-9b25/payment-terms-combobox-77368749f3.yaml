format: 2
id: payment-terms-combobox-77368749f3
version: 1
status: promoted
score: 0.89
scope: scene
intent: Fill in the combobox "Payment terms" in "Settings" on /settings
trigger:
  route: /settings
  locator: find_element(By.ID, "terms")
  element: combobox "Payment terms" in "Settings"
  title: Settings · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region Cookies
steps:
- do: use
  locator: find_element(By.ID, "payment-terms")
  fallbacks:
  - find_element(By.NAME, "terms")
constraints:
  role: combobox
  label: Payment terms
reflection:
  cause: renamed
  evidence:
  - the id "terms" is now "payment-terms"
  - 'stayed: label, role, tag, name, section, place among its neighbours'
  - 'changed: id "terms" → "payment-terms"'
  - 'runner-up: button "Account" (0.00), ruled out: nothing in its label or markup says that it is the same'
  - 'admitted: it has the same label'
  repair: use find_element(By.ID, "payment-terms")
  confidence: 1.0
tests:
- example_suite/test_with_selenium.py::test_changing_the_payment_terms
