E4, E5 = 5, 6  # the events of the fixture's moves


def outline(client, match, **query):
    """The tree as text, with each line after the first in brackets."""
    nodes = client.get(f"matches/{match}/tree/", **query).json()["nodes"]

    def after(parent):
        lines = [f"{n['text']} {after(n['id'])}".strip() for n in nodes if n["parent"] == parent]
        return " ".join([*(f"({line})" for line in lines[1:]), *lines[:1]])

    return after("1")
