"""Runs inside `yonder manage shell`, and does for the tests what takes Django or a worker."""

import inspect
import json
import re
import sys
import threading
import warnings
from contextlib import closing
from importlib import import_module

from django.contrib import admin
from django.core import signing
from django.core.cache import cache
from django.core.handlers.wsgi import WSGIHandler
from django.core.signals import request_finished, request_started
from django.db import close_old_connections
from django.test import Client, RequestFactory
from django.urls import URLResolver, get_resolver, resolve
from django.utils import timezone
from django.views.generic import FormView, RedirectView

from yonder.accounts.actions import addresses, invitations, tokens
from yonder.accounts.models import Player, User
from yonder.accounts.queries import password_reset_path
from yonder.leagues.actions import calendar, schedule
from yonder.notices import mails
from yonder.study.actions import imports
from yonder.web import admission, limits, locking

PAGES = WSGIHandler()
METHODS = ("GET", "POST", "PUT", "PATCH", "DELETE")


def serve():
    for signal in request_started, request_finished:
        signal.disconnect(close_old_connections)
    warnings.filterwarnings("ignore", "StreamingHttpResponse must consume")
    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(json.dumps(globals()[name](*arguments)), flush=True)


def answer(method, path, headers, content):
    """As the web process would, but without its hops between threads, which cost more than most views."""
    kind = headers.pop("Content-Type")
    headers["Host"] = headers["Origin"].partition("//")[2]
    request = RequestFactory().generic(method, path, content.encode("latin-1"), kind, headers=headers)
    with closing(PAGES(request.environ, lambda *_: None)) as reply:
        cookies = {name: cookie.value for name, cookie in reply.cookies.items()}
        return reply.status_code, b"".join(reply).decode(errors="replace"), reply.get("Location", ""), cookies


def account(name, roles):
    """Its key, session and token. It gets the admin's password, as hashing one is slow."""
    password = User.objects.get(username="admin").password
    user, _ = User.objects.get_or_create(username=name, defaults=roles | {"password": password})
    (browser := Client()).force_login(user)
    return user.pk, browser.cookies["sessionid"].value, None if user.is_guest else tokens.issue_token(user)


def crowd(size):
    names = [f"crowd{number}" for number in range(size)]
    User.objects.bulk_create([User(username=name) for name in names], ignore_conflicts=True)
    Player.objects.bulk_create(Player(user=user) for user in User.objects.filter(player=None))
    return names


def links(name):
    """The secret parts of those that are mailed or shown to one member."""
    user = User.objects.get(username=name)
    user.new_email = "new@example.org"
    user.save(update_fields=["new_email"])
    return {
        "address": addresses.confirmation_path(user).split("/")[-3:-1],
        "reset": password_reset_path(user).split("/")[-3:-1],
        "unsubscribe": signing.Signer(salt=mails.SALT).sign(str(user.pk)),
        "calendar": calendar.secret_of(user),
    }


def waiting_figures():
    return admission.AT_ONCE, locking.LONGEST_QUEUE_WAIT + locking.LONGEST_LOCK_WAIT


def invitation():
    return invitations.issue("").split("/")[-2]


def run_import(import_id):
    imports.run(import_id, threading.Event())


def advance_league(league_id):
    schedule.advance(league_id, timezone.now())


def use_up(limit, who, but):
    """As if all but some of a rate had been used, in a window that outlasts the test."""
    limit = getattr(limits, limit)
    cache.set(limit.key(*who), limit.most - but, 600)


def forget_rates():
    cache.clear()


def _methods(view):
    if actions := getattr(view, "actions", None):
        return [name for name in METHODS if name.lower() in actions]
    if kind := getattr(view, "view_class", None):
        if issubclass(kind, RedirectView):
            return ["GET"]
        answered = [name for name in METHODS if name.lower() in kind.http_method_names]
        # A form takes PUT for another name of POST.
        return [name for name in answered if getattr(kind, name.lower(), FormView.put) is not FormView.put]
    while view:
        if listed := inspect.getclosurevars(view).nonlocals.get("request_method_list"):
            return [name for name in METHODS if name in listed]
        view = getattr(view, "__wrapped__", None)
        view = getattr(view, "__func__", view)
    return ["GET", "POST"]  # it does not ask, but `request.POST` tells these two apart


def _routes(resolver, prefix=""):
    for entry in resolver.url_patterns:
        route = URLResolver._join_route(prefix, str(entry.pattern))
        if isinstance(entry, URLResolver):
            yield from _routes(entry, route)
        else:
            yield from (f"{method} {route}" for method in _methods(entry.callback))


def _sockets():
    return filter(None, import_module("yonder.asgi").routes)


def doors():
    """Every way in that the club has."""
    found = [*_routes(get_resolver()), *(f"WS {pattern}" for pattern in _sockets())]
    found += [f"frame {kind}" for kind in import_module("yonder.play.consumers").FRAMES]
    request = RequestFactory().get("/")
    request.user = User.objects.get(username="admin")
    for model, pages in admin.site._registry.items():
        where = f"admin/{model._meta.app_label}/{model._meta.model_name}/"
        found += [f"action {where} {name}" for name in pages.get_actions(request)]
    return found


def doors_of(requests):
    """Those that the given methods, paths and bodies go through."""
    found = []
    for method, path, body in requests:
        if method == "WS":
            found += [f"WS {pattern}" for pattern in _sockets() if re.match(pattern, path[1:])]
            found.append(f"frame {body.get('type')}")
        else:
            found += [f"{method} {resolve(path).route}", f"action {path[1:]} {body.get('action')}"]
    return found
