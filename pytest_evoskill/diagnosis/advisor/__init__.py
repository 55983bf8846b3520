"""Claude as a second opinion: what it is offered, how it is asked, and how its reply is checked."""
