"""The devices that get a member's pushes. Each lasts as long as the login or the token that added it."""

from collections.abc import Iterable

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from records.locks import Lock
from records.match.refusal import Refusal
from yonder.accounts.actions.checks import check_member
from yonder.accounts.models import User
from yonder.notices import access, queries, web_push
from yonder.notices.actions.notices import stop_pushes
from yonder.notices.models import Device, Notice
from yonder.web import limits, outbound


@transaction.atomic
def add(
    user: User, subscription: web_push.PushSubscription, name: str, session_key: str, token_digest: str
) -> Device:
    """It takes the place of any with the same address, whoever had that, and of this login's earlier one."""
    check_member(user, "Sign up to get notices.")
    if user.owner_id:
        raise Refusal("forbidden", "A bot gets no notices.")
    limits.PUSH_CHANGES.hit(user.pk)
    address = subscription.endpoint
    outbound.check_address(address, access.may_push_privately(user, address), "endpoint")
    web_push.check_keys(subscription)
    Lock("devices").take(user.pk)
    Lock("push addresses").take(address)
    drop(device for device in queries.with_logins().filter(user=user) if queries.has_ended(device))
    same = Device.objects.filter(user=user, endpoint=address).first()
    replaced = (Q(endpoint=address) | Q(session_key=session_key)) if session_key else Q(endpoint=address)
    drop(device for device in Device.objects.filter(replaced) if device != same)
    if not same and Device.objects.filter(user=user).count() >= limits.DEVICES_A_MEMBER:
        raise Refusal(
            "not_allowed",
            "You can get pushes on at most {most} devices. Remove one first.",
            most=limits.DEVICES_A_MEMBER,
        )
    fields = subscription._asdict() | {
        "name": name,
        "session_key": session_key,
        "token_digest": token_digest,
        "password_mark": user.get_session_auth_hash(),
    }
    return Device.objects.update_or_create(user=user, endpoint=address, defaults=fields)[0]


def _own(user: User, device_id: int) -> Device:
    if not (device := next((one for one in queries.devices_of(user.pk) if one.pk == device_id), None)):
        raise Refusal("not_found", "That device gets no pushes any more.")
    return device


def remove(user: User, device_id: int) -> None:
    drop([_own(user, device_id)])


def send_test(user: User, device_id: int) -> None:
    """A job sends it, as it does any push."""
    limits.PUSH_CHANGES.hit(user.pk)
    Device.objects.filter(pk=_own(user, device_id).pk).update(wants_test=True, ready_at=timezone.now())


@transaction.atomic
def drop(devices: Iterable[Device]) -> None:
    for device in devices:
        stop_pushes(Notice.objects.filter(user=device.user_id), device.pk)
        Device.objects.filter(pk=device.pk).delete()


def drop_ended() -> None:
    drop([device for device in queries.with_logins().iterator() if queries.has_ended(device)])


def end_login(session_key: str) -> None:
    drop(Device.objects.filter(session_key=session_key))


def keep_login(user: User, old_key: str, new_key: str) -> None:
    """The browser in which the password was changed stays logged in, and so keeps its pushes."""
    Device.objects.filter(user=user, session_key=old_key).update(
        session_key=new_key, password_mark=user.get_session_auth_hash()
    )
