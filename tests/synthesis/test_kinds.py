"""Each kind of transformation is learned from a few examples, and holds on another row."""

import pytest

import likeso

KINDS = {
    "cut-at-several-words": [
        ("Lena Voss feat. Kid Opal", "Lena Voss"),
        ("The Low Tide with Ana Reyes", "The Low Tide"),
        ("Marrow", "Marrow"),
        ("Juno Park featuring Teo", "Juno Park"),
        ("Brass and Bone Band feat. Ines Oak", "Brass and Bone Band"),
        ("Nils Within Reach with The Owls", "Nils Within Reach"),
    ],
    "cut-after-several-separators": [
        ("ELM ST / 9TH AVE", "9TH AVE"),
        ("OLD MILL RD & KING PL", "KING PL"),
        ("BAY LN AT NORTH SHORE DR", "NORTH SHORE DR"),
        ("LAKE VIEW BLVD AT FIG ST", "FIG ST"),
        ("ASH CT AT FLAT ROCK WAY", "FLAT ROCK WAY"),
    ],
    "clock-that-lost-its-zeros": [
        ("1840", "18:40"),
        ("7", "00:07"),
        ("655", "06:55"),
        ("2159", "21:59"),
        ("58", "00:58"),
    ],
    "login-of-limited-length": [
        ("Ada Moss", "amoss"),
        ("Teo Brandvold", "tbrandv"),
        ("Kit Ober", "kober"),
        ("Uma Sundqvist", "usundqv"),
    ],
    "mean-of-columns": [
        (("61", "70", "88"), "73.0"),
        (("42", "95", "57"), "64.7"),
        (("10", "33", "81"), "41.3"),
    ],
    "less-a-discount": [
        (("80.40", "15%"), "68.34"),
        (("12.50", "20%"), "10.00"),
        (("7", "5%"), "6.65"),
    ],
    "with-a-tax": [
        (("80.40", "19"), "95.68"),
        (("12.50", "7"), "13.38"),
        (("200", "21"), "242.00"),
    ],
    "change-in-percent": [
        (("1250", "1532"), "22.6%"),
        (("840", "917"), "9.2%"),
        (("400", "300"), "-25.0%"),
    ],
    "pages-with-both-ends": [("211-230", "20"), ("48-54", "7"), ("905-1016", "112"), ("7-9", "3")],
    "next-id": [("RQ-0312", "RQ-0313"), ("RQ-0799", "RQ-0800"), ("BX-0020", "BX-0021")],
    "month-before": [("2011-07", "Jun 2011"), ("1998-04", "Mar 1998"), ("2020-01", "Dec 2019")],
    "subtitle-time": [
        ("4523118", "01:15:23,118"),
        ("61007", "00:01:01,007"),
        ("900", "00:00:00,900"),
    ],
    "heights-in-two-spellings": [("5'9\"", "69"), ("6-2", "74"), ("7-0", "84"), ("5-11", "71")],
    "capital-in-each-chunk": [
        ("abcdefghi", "AbcDefGhi"),
        ("uvwxy", "UvwXy"),
        ("mnopqrs", "MnoPqrS"),
    ],
    "spell-out": [("fig", "f-i-g"), ("maple", "m-a-p-l-e"), ("orchard", "o-r-c-h-a-r-d")],
    "one-word-in-capitals": [("Mira Holt", "Mira HOLT"), ("Omar Vale", "Omar VALE")],
    "price-ending": [
        ("12.30", "12.99"),
        ("7.05", "7.99"),
        ("148.80", "148.99"),
        ("5", "5.99"),
        ("20.1", "20.99"),
    ],
    "round-to-an-ending": [
        ("12", "25"),
        ("61", "75"),
        ("230", "275"),
        ("1026", "1075"),
        ("90", "125"),
    ],
    "first-in-brackets": [
        ("v1 (1.5; big) x; y", "1.5"),
        ("v2 (pale blue) z; w", "pale blue"),
        ("b (a b; c; d)", "a b"),
        ("m; n (o-p)", "o-p"),
        ("q; r (s.t)", "s.t"),
    ],
    "decimal-comma": [
        ("1.234,56 €", "1234.56"),
        ("12,50 €", "12.50"),
        ("9.876.543,21 €", "9876543.21"),
    ],
    "currency-and-brackets": [
        ("1234.5", "$1,234.50"),
        ("-7", "($7.00)"),
        ("-1234567.891", "($1,234,567.89)"),
    ],
    "percent": [("0.125", "12.5%"), ("0.5", "50%"), ("0.07", "7%")],
    "leading-zeros": [("007-ab", "007"), ("0420-x", "0420"), ("00-z", "00")],
    "zero-padding": [("42", "00042"), ("7", "00007")],
    "pad-right": [("ab", "ab...."), ("abcd", "abcd.."), ("x", "x.....")],
    "camel": [("hello big world", "helloBigWorld"), ("user id", "userId")],
    "pascal": [("hello big world", "HelloBigWorld"), ("user id", "UserId")],
    "snake": [("userAccountId", "user_account_id"), ("parseHTMLPage", "parse_html_page")],
    "slug": [
        ("Hello, Big World!", "hello-big-world"),
        ("Café au lait", "cafe-au-lait"),
        ("Déjà vu: again", "deja-vu-again"),
    ],
    "squeeze": [("  a   b  ", "a b"), ("c  d   e", "c d e"), (" x\u00a0 y", "x y")],
    "initials": [
        ("Jean Paul Sartre", "J.P.S."),
        ("Ada Lovelace", "A.L."),
        ("Émile Al Bo Cy", "É.A.B.C."),
    ],
    "folder": [("a/b/c/d.txt", "a/b/c"), ("x/y.txt", "x"), ("p/q/r.t", "p/q")],
    "field-range": [
        ("a,b,c,d,e", "b,c,d"),
        ("11,22,33,44,55,66", "22,33,44"),
        ("q,w,e,r,t,y,u", "w,e,r"),
    ],
    "join-skips-blanks": [
        (("Ada", "", "King"), "Ada King"),
        (("Bo", "Jo", "Lee"), "Bo Jo Lee"),
        ((None, "Al", "Ray"), "Al Ray"),
    ],
    "first-present": [
        ((None, "b"), "b"),
        (("xy", "c"), "xy"),
        (("", "dd"), "dd"),
        (("q", "z"), "q"),
    ],
    "date-in-text": [
        ("Due on 3rd March 2024 at noon", "2024-03-03"),
        ("paid 21st June 2023.", "2023-06-21"),
        ("by 2nd May 2020", "2020-05-02"),
    ],
    "ordinals": [
        ("2024-03-01", "March 1st, 2024"),
        ("2023-11-22", "November 22nd, 2023"),
        ("2020-02-13", "February 13th, 2020"),
    ],
    "quarter": [("2024-03-15", "Q1 2024"), ("2023-11-22", "Q4 2023"), ("2020-05-13", "Q2 2020")],
    "iso-week": [
        ("2024-03-15", "2024-W11"),
        ("2023-11-22", "2023-W47"),
        ("2020-05-13", "2020-W20"),
    ],
    "first-of-month": [
        ("2024-03-15", "2024-03-01"),
        ("2023-11-22", "2023-11-01"),
        ("2020-05-13", "2020-05-01"),
    ],
    "monday": [
        ("2024-03-15", "2024-03-11"),
        ("2023-11-22", "2023-11-20"),
        ("2020-05-13", "2020-05-11"),
    ],
    "german-month": [("15. März 2024", "2024-03-15"), ("3. Oktober 2020", "2020-10-03")],
    "french-month": [("2024-03-05", "5 mars 2024"), ("2020-08-03", "3 août 2020")],
    "twelve-hour": [("2024-03-15T23:10:05Z", "11:10 pm"), ("2020-08-03T00:05:05Z", "12:05 am")],
    "bucket": [("37", "30-39"), ("8", "0-9"), ("64", "60-69")],
    "cyrillic": [
        ("Иванов Иван", "И. Иванов"),
        ("Петров Олег", "О. Петров"),
        ("Сидорова Анна", "А. Сидорова"),
    ],
    "decomposed-initial": [
        ("e\u0301mile zola", "E\u0301"),
        ("victor hugo", "V"),
        ("a\u030angel x", "A\u030a"),
    ],
    "compose": [("Rene\u0301 Char", "René"), ("Zoe\u0308 Ball", "Zoë"), ("Noe\u0308l X", "Noël")],
    "cjk": [("東京都 港区", "港区"), ("大阪府 北区", "北区")],
    "arabic-digits": [("id ٤٥٦ x", "٤٥٦"), ("no 12 y", "12"), ("k ٧ z", "٧")],
    "sharp-s": [("straße 5", "STRASSE 5"), ("weg 1", "WEG 1"), ("fuß 2", "FUSS 2")],
    "replace-word": [
        ("12 Oak Street", "12 Oak St"),
        ("Elm Street West", "Elm St West"),
        ("Street 9", "St 9"),
    ],
    "null-output": [("ab-12", "12"), ("cd", None), ("e-7", "7"), ("zz", None)],
    "host-without-a-prefix": [
        ("https://mail.alder.org/in", "mail.alder.org"),
        ("http://www.birch.net/a?b=1", "birch.net"),
        ("https://cedar.io", "cedar.io"),
        ("https://www.hazel.co.uk:8080/", "hazel.co.uk"),
    ],
    "placeholders": [
        ("job 12 of 340 failed", "job <n> of <n> failed"),
        ("retry in 5 s", "retry in <n> s"),
        ("done", "done"),
        ("1 of 2, and 3 left", "<n> of <n>, and <n> left"),
    ],
    "ensure-prefix": [
        ("www.a.com", "www.a.com"),
        ("bb.org", "www.bb.org"),
        ("www.cc.net", "www.cc.net"),
        ("d.e.io", "www.d.e.io"),
    ],
    "classify": [
        ("a@x.com", "email"),
        ("555-1234", "phone"),
        ("bb@y.org", "email"),
        ("777-9999", "phone"),
        ("z@q.io", "email"),
    ],
    "look-up": [
        ("id1-M", "Male"),
        ("id2-F", "Female"),
        ("id3-M", "Male"),
        ("id4-X", "Other"),
        ("id5-F", "Female"),
        ("id9-X", "Other"),
    ],
    "mask": [
        ("4111111111111111", "************1111"),
        ("5500000000000004", "************0004"),
        ("1234123412341234", "************1234"),
    ],
    "groups-of-four": [
        ("1234567812345678", "1234 5678 1234 5678"),
        ("11112222", "1111 2222"),
        ("999988887777", "9999 8888 7777"),
    ],
    "swap-if-comma": [
        ("Smith, John", "John Smith"),
        ("Ada Lovelace", "Ada Lovelace"),
        ("Ng, Al", "Al Ng"),
        ("Bo Li", "Bo Li"),
        ("Doe, Jane", "Jane Doe"),
    ],
    "thousands": [("1500", "1.5K"), ("23400", "23.4K"), ("999900", "999.9K")],
    "half-up": [("2.675", "2.68"), ("1.004", "1.00"), ("1.005", "1.01")],
    "each-field": [
        ("a.flac", "flac"),
        ("b.c, d.ee, f.g", "c; ee; g"),
        ("x.y, z.w", "y; w"),
        ("k.l, m.n, o.p, q.r", "l; n; p; r"),
    ],
    "space-grouping": [("1 234,50", "1234.50"), ("12 345 678,90", "12345678.90"), ("5,00", "5.00")],
    "keep-digits": [
        ("(555) 123-4567", "5551234567"),
        ("555.987.6543", "5559876543"),
        ("555 111 2222", "5551112222"),
    ],
    "format-phone": [("5551234567", "(555) 123-4567"), ("2025550143", "(202) 555-0143")],
    "title": [
        ("o'neil mcdonald", "O'Neil Mcdonald"),
        ("mary-jane x", "Mary-Jane X"),
        ("élan vital", "Élan Vital"),
    ],
}
"""The last row of each is held out."""


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("given", [True, False], ids=["seen", "unseen"])
def test_kind(kind, given):
    *examples, (row, wanted) = KINDS[kind]
    best = likeso.learn(examples, [row] * given).best
    assert best.output(row if isinstance(row, tuple) else (row,)) == wanted, str(best)
