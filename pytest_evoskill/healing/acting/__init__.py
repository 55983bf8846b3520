"""The only code that touches the page. It takes nothing that the gate has not admitted."""
