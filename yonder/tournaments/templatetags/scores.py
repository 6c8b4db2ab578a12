from django import template

from yonder.tournaments.pages.rows import score

register = template.Library()
register.filter(score)
