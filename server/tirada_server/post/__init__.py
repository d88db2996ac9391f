"""What goes on while nobody is connected: deadlines pass, and reminders are posted."""
