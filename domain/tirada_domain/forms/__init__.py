"""Forms: what an action or a prompt asks for, and the checking of answers."""
