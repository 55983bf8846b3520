format: 1
id: open-closed-menu
version: 1
status: promoted
score: 1.0
scope: general
intent: Open the menu, tab or accordion that holds the element
trigger:
  route: '*'
  # Beside summary, tab, aria-expanded and aria-haspopup: classes that mark a control that only discloses.
  words: [dropdown-toggle, accordion-button, accordion-toggle, accordion-header, navbar-toggler, menu-toggle,
    menu-button, hamburger, kebab, collapsible]
steps:
- do: reveal
constraints:
  never: [submit, save, send, pay, buy, publish, approve, reject, confirm, sign out, log out]
reflection:
  cause: hidden
  evidence:
  - The element is inside something closed, or a new control that only discloses stands where it was
  repair: Open it, and close it again if that did not help
