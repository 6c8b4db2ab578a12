"""Accounts, their choices, and what an admin does."""

from tests.backups.filling.sample import done
from tests.support.accounts import OpenForm, admin_page, bot_of, member, number_of


def fill(sample):
    one, two, three, four = sample.players
    admin = sample.admin
    bot_of(one, "demo")
    done(three.post("blocks/", player=member(sample.club, "demo-suspended").name))
    done(admin.submit(admin_page(admin, "demo-suspended"), reason="A demo reason", until="2999-01-01"))
    done(admin.submit("/club/", name="Demo Club", sign_up="open"))
    done(admin.submit("/club/", invite="", label="A demo invitation"))
    form = OpenForm(admin, f"/admin/accounts/user/{number_of(admin, four.name)}/change/", "email")
    done(form.send(is_organiser="on"))
    done(one.post("follows/", player=two.name))
    done(two.patch("presence/", shown=False))
    done(one.patch("preferences/", zone="Europe/Paris", off_by_mail=["pairing"]))
    done(one.post("free-hours/", zone="Europe/Paris", hours=[18, 19]))
    done(one.post("account/names/", name="Demo, One"))
    done(one.http.get("/fixtures/"))  # makes a calendar's link
    sample.routes += ["preferences/", "free-hours/", "account/names/"]
