from django.apps import apps

from yonder.accounts.models import Player, User
from yonder.accounts.user_relations import relations


def test_download_and_erasure_know_every_relation_to_a_person():
    listed = {(relation.model, relation.lookup.partition("__")[0]) for relation in relations()}
    keys = {
        (model, field.name)
        for model in apps.get_models(include_auto_created=True)
        for field in model._meta.concrete_fields
        if field.related_model in (User, Player)
    }
    assert len(keys) > 30
    assert keys - listed == set(), "Add these to the RELATIONS in their app's personal_data.py."
