"""Looking back at a log: exports, their verification, roll cards and fairness."""
