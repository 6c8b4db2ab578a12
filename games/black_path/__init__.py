from games.black_path.guide import BlackPathGuide
from games.black_path.rules import BlackPath
from games.black_path.scene import BlackPathArtist
from games.black_path.strategy import BlackPathStrategy
from games.core.kit import Kit

KIT = Kit(BlackPath, BlackPathArtist, BlackPathStrategy, guide=BlackPathGuide)
