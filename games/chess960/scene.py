from games.chess.scene import ChessArtist


class Chess960Artist(ChessArtist):
    light, dark, frame = "#ececd0", "#7d9b62", "#2f4227"

    def prompt(self) -> str:
        return "Pick a piece, then its square. To castle, move the king onto the rook."
