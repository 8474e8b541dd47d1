"""The workbench's service. It parses, calls and stores: docs/workbench-code.md has the map."""
