"""The asyncio client, for bots, tests and benchmarks."""
