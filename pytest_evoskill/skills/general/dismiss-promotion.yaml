format: 1
id: dismiss-promotion
version: 1
status: promoted
score: 1.0
scope: general
intent: Turn down a promotion, tour or survey that takes the click
trigger:
  route: '*'
  words: [newsletter, subscribe, offer, sale, discount, "% off", promo, promotion, deal, free trial, free shipping,
    upgrade, premium, what's new, new feature, introducing, announcement, tour, tip, did you know, survey, feedback,
    rate us, our app, the app, webinar, chat with, need help, no thanks, maybe later, not now]
steps:
- do: dismiss
  prefer: [no thanks, no thank you, not now, maybe later, later, remind me later, not interested, skip, skip tour,
    close, dismiss, ×, ✕, ✖, x, close dialog, close banner, close popup, got it]
constraints:
  never: [error, failed, went wrong, could not, unable, are you sure, cannot be undone, confirm, unsaved, expired,
    declined, suspended, required, denied, warning, by continuing, you agree, you accept, agreement, new terms,
    terms of service, terms of use, binding]
reflection:
  cause: obstructed
  evidence:
  - A layer that advertises something lies over the element
  repair: Press the first of these buttons that the layer has
