"""The thinking itself, which runs in a process of its own and needs no Django."""
