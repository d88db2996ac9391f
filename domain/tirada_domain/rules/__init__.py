"""The rule systems. Each imports the kernel, and none imports another."""
