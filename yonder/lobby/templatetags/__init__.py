"""The parts that this app adds to the pages of earlier ones."""
