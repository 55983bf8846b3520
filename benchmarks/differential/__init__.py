"""Random sequences of driver calls, run with and without the plugin. Nothing may differ."""
