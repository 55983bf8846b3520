format: 1
id: wait-for-spinner
version: 1
status: promoted
score: 1.0
scope: general
intent: Wait until a sign of loading has gone
trigger:
  route: '*'
  words: [loading, loader, spinner, skeleton, busy, please wait]
steps:
- do: wait
reflection:
  cause: not-ready
  evidence:
  - A progress bar, or an element with one of these words in its class, id or short text, is showing
  repair: Wait for it to go, then look again
