"""The run pipeline: select solvers, plan cases, schedule tasks and evaluate their outcomes."""
