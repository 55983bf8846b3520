format: 2
id: customer-name-searchbox-08e457f31f
version: 1
status: promoted
score: 0.89
scope: scene
intent: Fill in the searchbox "Customer name" in "All orders" on /orders
trigger:
  route: /orders
  locator: find_element(By.ID, "search")
  element: searchbox "Customer name" in "All orders"
  title: Orders · Quayside
  landmarks:
  - banner
  - main
  - navigation Main
  - region All orders
steps:
- do: use
  locator: find_element(By.ID, "order-filter")
  fallbacks:
  - find_element(By.NAME, "q")
constraints:
  role: searchbox
  label: Customer name
reflection:
  cause: renamed
  evidence:
  - the id "search" is now "order-filter"
  - 'stayed: label, role, tag, name, section, place among its neighbours'
  - 'changed: id "search" → "order-filter"'
  - 'runner-up: search "Search" in "All orders" (0.00), ruled out: it is plain text, not a field'
  - 'admitted: it has the same label'
  repair: use find_element(By.ID, "order-filter")
  confidence: 1.0
tests:
- example_suite/test_with_selenium.py::test_searching_narrows_the_orders
