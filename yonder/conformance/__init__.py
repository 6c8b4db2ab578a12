"""The tests that every game must pass, built in or a plug-in. They need no club."""
