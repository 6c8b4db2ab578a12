from django import template

from yonder.pairing.crosstable import score

register = template.Library()
register.filter(score)
