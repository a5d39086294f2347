"""Mail, chats and subtitles."""

import json
import mailbox
import textwrap
from email.message import EmailMessage

import pytest

SAID = (
    "We met at the café and I don’t think that it was a very expensive place to eat. " * 3
    + "Do come."
)
QUOTE = "Shall we eat out?"


def mail(body, sender="Sam <sam@example.org>", **content):
    message = EmailMessage()
    message["From"], message["To"], message["Subject"] = sender, "jo@example.org", "Beans"
    message.set_content(body, **content)
    return message


@pytest.mark.parametrize("cte", ["quoted-printable", "base64", "8bit"])
@pytest.mark.parametrize("charset", ["utf-8", "windows-1252"])
@pytest.mark.parametrize("name", ["a.eml", "1700000000.M1P2.host"])
def test_a_mails_body_is_decoded(read, name, cte, charset):
    message = mail(textwrap.fill(SAID, 72), cte=cte, charset=charset)
    message.add_alternative(f"<p>{SAID}</p>", subtype="html")
    message.add_attachment("Not by the sender.", filename="notes.txt")
    assert read(name, bytes(message)) == [SAID]


@pytest.mark.parametrize(
    "body",
    [
        f"{SAID}\n\nOn Mon, 4 Mar 2024 at 09:10, Jo <jo@example.org> wrote:\n> {QUOTE}\n",
        f"{SAID}\n\nOn Mon, Mar 4, 2024 at 9:10 AM Jo Long <\njo@example.org> wrote:\n\n> {QUOTE}",
        f"Am 04.03.24 um 09:10 schrieb Jo:\n> {QUOTE}\n>> Older\n\n{SAID}\n",
        f"{SAID}\n\nOn 4 March 2024, Jo wrote:\n{QUOTE}\n",
        f"{SAID}\n\n-----Original Message-----\nFrom: Jo\n\n{QUOTE}\n",
        f"{SAID}\n\nFrom: Jo <jo@example.org>\nSent: Monday\nTo: Sam\nSubject: Beans\n\n{QUOTE}\n",
        f"{SAID}\n\n---------- Forwarded message ---------\n{QUOTE}\n",
        f"{SAID}\n-- \nSam Tolby, gardener\n",
        f"{SAID}\n\nSent from my iPhone\n",
    ],
    ids=range(9),
)
def test_quoted_replies_and_signatures_are_left_out(read, body):
    assert read("a.eml", bytes(mail(body))) == [SAID]


@pytest.mark.parametrize(
    "quote",
    [
        f'<div class="gmail_quote">On Monday Jo wrote:<blockquote>{QUOTE}</blockquote></div>',
        f'<div>On 4 Mar 2024, Jo wrote:</div><blockquote type="cite">{QUOTE}</blockquote>',
        f"<hr><b>From:</b> Jo<br><b>Sent:</b> Monday<br><b>To:</b> Sam<p>{QUOTE}",
    ],
    ids=range(3),
)
def test_so_are_those_of_html_mail(read, quote):
    assert read("a.eml", bytes(mail(f"<div>{SAID}</div>{quote}", subtype="html"))) == [SAID]


def test_flowed_lines_are_joined(read):
    message = mail("We met \nat six.\nBye\n", params={"format": "flowed"})
    assert read("a.eml", bytes(message)) == ["We met at six.", "Bye"]


def test_a_mailbox_gives_each_mail_with_its_sender(reader, read, tmp_path):
    box = mailbox.mbox(tmp_path / "made")
    for message in (
        mail("Hello.\n\nFrom here it is near."),
        mail(QUOTE, "JO@example.org"),
        mail(SAID),
    ):
        box.add(message)
    box.close()
    data = (tmp_path / "made").read_bytes().replace(b"\r\n", b"\n")  # as Windows wrote it
    sent = reader("Sent", data, senders=["sam@example.org"])
    assert "".join(sent.blocks()) == f"Hello.\n\nFrom here it is near.\n{SAID}\n"
    assert sent.senders == {"sam@example.org": 2, "jo@example.org": 1}
    assert read("a.mbox", data.replace(b"\n", b"\r\n"))[2:] == [QUOTE, SAID]


STARTS = [
    "12/03/2024, 09:10 - {}: ",
    "3/12/24, 9:10\u202fPM - {}: ",
    "12.03.24, 09:10 - {}: ",
    "12/3/24 9:10 p.\u00a0m. - {}: ",
    "12.3.2024 klo 9.10 - {}: ",
    "2024-03-12, 9:10 a.m. - {}: ",
    "12/03/2024 à 09:10 - {} : ",
    "[12/03/2024, 09:10:11] {}: ",
    "\u200e[3/12/24, 9:10:11\u202fAM] ~\u202f{}: ",
    "[09:10, 12/03/2024] {}: ",
    "12/03/14 09:10:11: {}: ",
    "[2024-03-12 09:10] {}: ",
    "[12/03/2024 09:10] {}\n",
    "{}, [12.03.2024 09:10]\n",
    "09:10:11 From {} to Everyone:\n\t",
    "[09:10] <{}> ",
    "09:10\t{}\t",
    "[{}] [9:10 AM] ",
    "{}  9:10 AM\n",
    "{} — 12/03/2024 09:10\n",
    "(09:10:11) {}: ",
    "{}: ",
]


@pytest.mark.parametrize("start", STARTS)
def test_a_chat_gives_its_messages_alone(reader, start):
    said = [("Sam", "Are you coming?"), ("Jo", "Yes: at six"), ("Sam", "<Media omitted>")]
    said += [("Jo", "This message was deleted"), ("Sam", "Good\nsee you"), ("Jo", "Bye")]
    text = "".join(f"{start.format(sender)}{message}\r\n" for sender, message in said)
    chat = reader("chat.txt", text)
    assert "".join(chat.blocks()) == "Are you coming?\nYes: at six\nGood\nsee you\nBye\n"
    assert chat.senders.keys() == {"Sam", "Jo"}
    assert "".join(reader("chat.txt", text, senders=["jo"]).blocks()) == "Yes: at six\nBye\n"


def test_what_whatsapp_wrote_is_left_out(read):
    android = [
        "Messages and calls are end-to-end encrypted. Tap to learn more.",
        'Sam created group "Beans"',
        "Sam added you",
        "Jo left",
        "Sam: IMG-20240312-WA0001.jpg (file attached)\nMy beans",
        "+44 7700 900123: <Medien ausgeschlossen>",
        "Sam: They grew <This message was edited>",
    ]
    iphone = ["Beans: \u200eSam added you", "Sam: \u200eBild weggelassen", "Sam: My beans"]
    iphone += ["Sam: They grew \u200e<This message was edited>"]
    for stamp, lines in ("12/03/2024, 09:10 - ", android), ("[12.03.24, 09:10:11] ", iphone):
        assert read("a.txt", "".join(f"{stamp}{x}\n" for x in lines)) == ["My beans", "They grew"]


def test_a_diary_is_not_a_chat(read):
    lines = ["12/03/2024, 09:10 - Went to the shop: no eggs.", "13/03/2024, 10:00 - It rained."]
    assert read("a.txt", "\n".join(lines)) == lines


def test_telegram_and_messenger_exports_are_chats(reader):
    pieces = ["See ", {"type": "bold", "text": "the café"}, " now"]
    entities = [{"text": "See the café now"}]
    telegram = [{"date": "2024", "from": "Zoë", "text": pieces, "text_entities": entities}]
    messenger = [{"timestamp_ms": 1, "sender_name": "ZoÃ«", "content": "See the cafÃ© now"}]
    for messages in telegram, messenger:
        export = {"participants": [{"name": "A"}, {"name": "B"}], "messages": messages}
        chat = reader("result.json", json.dumps(export, indent=1))
        assert list(chat.blocks()) == ["See the café now\n"]
        assert chat.senders == {"Zoë": 1}


@pytest.mark.parametrize(
    "text",
    [
        "1\n00:00:01,000 --> 00:00:02,000\n<i>We met</i> at\n\n"
        "2\n00:00:02,000 --> 00:00:03,000\nsix.\n",
        "WEBVTT\n\nNOTE made by a tool\n\n00:01.000 --> 00:02.000\n<v Sam>We met at\nsix.\n",
    ],
)
def test_subtitles_give_their_sentences(read, text):
    assert read("a.txt", text) == ["We met at six."]
