from helpers.installation import framework_build_directory, run_shell

__all__ = ["framework_build_directory", "run_shell"]
