format: 1
id: dismiss-cookie-banner
version: 1
status: promoted
score: 1.0
scope: general
intent: Close a cookie banner that takes the click, declining where it can
trigger:
  route: '*'
  words: [cookie, cookies, tracking technologies, privacy preferences, privacy choices, traceurs, クッキー]
steps:
- do: dismiss
  prefer: [reject all, reject, reject cookies, reject all cookies, reject non essential, reject optional, decline,
    decline all, decline cookies, deny, deny all, refuse, refuse all, only necessary, necessary only,
    only necessary cookies, necessary cookies only, use necessary cookies only, accept necessary, only essential,
    essential only, essential cookies only, only essential cookies, required only, continue without accepting,
    no thanks, ablehnen, alle ablehnen, nur notwendige, tout refuser, refuser, rechazar, close, dismiss, ×, x, got it,
    ok, okay, understood, i understand, accept, accept all, accept cookies, accept all cookies, allow all,
    allow cookies, allow all cookies, i agree, agree, akzeptieren, alle akzeptieren, tout accepter, aceptar]
constraints:
  never: [error, failed, went wrong, could not, are you sure, cannot be undone, terms, agreement, fee, charge, binding]
reflection:
  cause: obstructed
  evidence:
  - A layer that speaks of cookies lies over the element
  repair: Press the first of these buttons that the layer has
