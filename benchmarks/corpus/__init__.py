"""Real upgrades of applications and component libraries, with the steps that they break."""
