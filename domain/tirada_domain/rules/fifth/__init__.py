"""Fifth-edition combat, with extra options."""
