"""Runs a club on one machine: its data folder, private Postgres and Redis, and the processes."""
