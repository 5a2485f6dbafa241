"""What stands in cells: each entity with its spellings, in the notation of `templates`."""

_PEOPLE = {
    "name": (
        "{first} {last}",
        "{first} {last}",
        "{first} ~{middle} ~{last=surname}",
        "{first} ~{middle} ~{last}",
        "~{title} ~{first} ~{middle} ~{last=surname}~, {suffix}~",
        "{title} {first} {last}~ {suffix}~",
        "{last=surname}, {first}~ {middle}~",
        "{first=upper:1}. ~{upper:1}. ~{last}",
    ),
    "middle": ("{first}", "{first}", "{upper:1}.", "{upper:1}"),
    "surname": ("{last}~-{last}~", "~{van|de|von|da|del|van der} ~{last}", "~{O'|Mc|D'}~{last}"),
    "title": ("{Mr.|Mrs.|Ms.|Dr.|Prof.|Rev.}", "{Mr|Mrs|Ms|Dr|Miss|Sir}"),
    "suffix": ("{Jr.|Sr.|III|PhD|MD|Esq.}",),
    "user": (
        "{first:lower}.{last:lower}~{int:1-99}~",
        "{first:lower}~_{last:lower}~",
        "{lower:1}{last:lower}~{digits:1-3}~",
        "{first}{last}",
        "{word}~{digits:2-4}~",
    ),
    "handle": ("@{user}", "#{word}"),
    "phone": (
        "~+1 ~({area=digits:3}) {office=digits:3}-{line=digits:4}~ x{ext=digits:2-4}~",
        "~1-~{area=digits:3}-{office=digits:3}-{line=digits:4}~ ext. {ext=digits:2-4}~",
        "{area=digits:3}.{office=digits:3}.{line=digits:4}",
        "~+{int:1-99} ~{area=digits:3} {office=digits:3} {line=digits:4}",
        "+{int:1-299} {area=digits:3}-{office=digits:3}-{line=digits:4}",
        "({area=digits:3}){office=digits:3} {line=digits:4}",
    ),
    "bare": ("{area=digits:3}{office=digits:3}{line=digits:4}",),
    "organisation": (
        "{company}",
        "{last} ~{word:title} ~{Ltd|Inc.|LLC|GmbH|Group|Labs}",
        "{University|Museum|Bank|Port} of {city}",
    ),
    "work": ("~The ~{words:title}", "{slogan}", "{words:title}~: {words:title}~"),
    "product": ("{last} ~{word:title} ~{upper:1}{int:1-900}", "{colour:title} {word}~ {S|M|XL}~"),
}

_PLACES = {
    "city": ("{town}", "~{San|New|Fort|St.|Mount} ~{last}~ {Bay|Falls|Heights}~"),
    "street": (
        "{house=int:1-9999} ~{N|S|East|West} ~{road}~ {Apt|Suite|Unit} {int:1-400}~",
        "{house=int:1-300}~{a|b|c}~ {road}",
        "{last}{strasse|weg|gata|laan} {house=int:1-200}",
    ),
    "road": ("{last} ~{word:title} ~{Street|Road|Avenue|Lane|Way|Dr|St.}",),
    "postcode": (
        "{digits:5}",
        "{zip=digits:5}~-{digits:4}~",
        "{outward} {inward}",
        "{digits:4} {upper:2}",
        "{digits:2-3}-{digits:3}",
    ),
    "outward": ("{upper:1-2}{int:1-29}",),
    "inward": ("{digits:1}{upper:2}",),
    "address": (
        "{street}, {city}, {state} {postcode}~, {country}~",
        "~{organisation}, ~{street}, {city}, {postcode}",
        "{street}, {postcode} {city}",
        "{street}\n{city}, {state} {postcode}",
    ),
    "place": ("{city}, ~{region}, ~{country}", "{city}, {state}", "{city} ({country})"),
    "point": ("({signed}, {signed})", "{signed},{signed}", "{decimal}°{N|S} {decimal}°{E|W}"),
}

_COMPUTING = {
    "domain": ("~{word}.~example.{tld=com|org|net}", "{site=last:lower}.{tld=test|example}"),
    "email": ("{user}@{domain}", "{user}~+{word}~@{domain}"),
    "url": (
        "{scheme=http|https}://~www.~{domain}/{route=word*/}~/{file}~~?{query}~",
        "https://{domain}~:{port=int:80-9000}~/{word}/{id}~#{word}~",
        "~https://~~www.~{domain}/{user}",
        "{scheme=http|https|ftp}://{domain}~/{word}~~/~",
    ),
    "query": ("{word}={id}~&{word}={word}~", "id={int:1-9999}&lang={lower:2}~&page={int:1-20}~"),
    "stem": (
        "{word}~_{word}~~.{word}~",
        "{word:title}~ {word}~~ ({int:1-9})~",
        "{word}_{year}{month}{day}~_v{int:1-12}~",
        "{IMG|scan|doc}-{digits:4}",
        "{word}-{version}",
    ),
    "file": ("{stem}.{extension}",),
    "path": ("/{folder=word*/}/{file}", "{drive=C|D|E}:\\{folder=word*\\}\\{file}", "/{word*/}"),
    "version": ("~v~{major=int:0-14}.{minor=int:0-25}~.{patch=int:0-120}~~-{beta|rc1|dev}~",),
    "ip": ("{int:1-223}.{int:0-255}.{int:0-255}.{int:1-254}~:{port=int:80-9000}~",),
    "agent": ("{browser}", "{word:title}/{version} ({word:title}; {word:title} {version})"),
    "level": ("{INFO|WARN|ERROR|DEBUG}",),
    "log": (
        "{date} {time} [{level}] {word}: {sentence}",
        "{level} {word*.} - {sentence}~ (code {int:1-999})~",
        '{ip} [{date}] "{GET|POST|PUT} {path}" {status=200|301|404|500} {int:0-99999}',
        "{file}:{int:1-900}:{int:1-80}: {sentence}",
        "{label} {int:1-99} of {int:99-900}, {grouped} {label} at {decimal} ms ({percent} {label})",
    ),
    "setting": ("{word}={scalar}", "{word:title}: {words}", "{word}.{word} = {scalar}"),
    "scalar": ("{int:0-5000}", "{word}", "{id}", "{decimal}", "{words}", "{first}", "{amount}"),
    "markup": (
        '<a href="{url}"~ class="{word}"~>{words:title}</a>',
        '<img src="{file}" alt="{words}"~ width="{int:16-1200}"~/>',
        '<td~ class="{word}"~>{scalar}</td>',
        "[{words}]({url})",
    ),
    "call": ("{word}({scalar}~, {scalar}~)", "{word}.{word}[{int:0-99}]"),
    "identifier": ("{word}{word:title}~{word:title}~", "{word*_}", "{word:title}{word:title}"),
}

_CODES = {
    "id": (
        "{digits:4-9}",
        "{int:1-99999}",
        "{upper:1-4}{digits:2-6}",
        "{upper:2-4}-{digits:3-6}~-{upper:1-2}~",
        "{upper:3}_{year}_{digits:2-5}",
        "{digits:2-4}{upper:1-3}{digits:1-4}",
        "{alnum:5-10}",
        "{label:upper}-{int:1-9999}",
    ),
    "serial": (
        "{digits:3}-{digits:2}-{digits:4}",
        "{digits:4} {digits:4} {digits:4} {digits:4}",
        "{hex:8}-{hex:4}-{hex:4}-{hex:4}-{hex:12}",
        "{upper:2}{digits:2} {alnum:4} {alnum:3-5} {digits:2-4} {digits:1-2}",
        "{alnum:2-4}-{alnum:2-5}-{alnum:3-6}~-{alnum:1-3}~",
        "{upper:2}/{digits:2-4}/{alnum:3-5}",
        "978-{digits:1}-{digits:3-5}-{digits:3-4}-{digits:1}",
    ),
    "jumble": (
        "{mixed:4-22}",
        "{letters:4-16}",
        "{lower:3-16}",
        "{letters:1-8}{digits:1-6}{letters:1-8}",
        "{lower:1-8}{upper:1-5}{lower:1-6}",
        "{digits:1-5}{letters:2-8}",
        "{noise:4-18}",
    ),
    "chunk": ("{lower:1-7}", "{mixed:2-6}", "{digits:1-4}"),
    "list": ("{word*, }", "{first* }", "{int*,}", "{word*;}", "{chunk*.}", "{chunk*-}", "{last*/}"),
}

_QUANTITIES = {
    "decimal": ("{int:0-999}.{digits:1-4}", "{int:0-99}.{digits:2}", "{int:0-500}~.{digits:1-2}~"),
    "signed": ("{-|}{int:0-179}.{digits:2-6}",),
    "grouped": ("{int:1-999},{digits:3}~,{digits:3}~", "{int:1-999}~,{digits:3}~"),
    "price": ("{int:1-999}~,{digits:3}~.{digits:2}", "{int:1-900}~.{digits:2}~"),
    "amount": ("${price}", "{$|€|£}{price}", "{price} {currency}", "{currency} {grouped}"),
    "percent": ("{int:0-100}~.{digits:1}~%",),
    "measure": (
        "{decimal} {unit=kg|g|lb|oz}",
        "{int:1-999}{unit=KB|MB|GB}",
        "{int:1-400}{unit=cm|mm|m}",
        "{int:10-2000}x{int:10-2000}",
        "{int:1-90} {label}",
        "{int:0-60}-{int:0-120}",
    ),
    "year": ("{int:1950-2035}",),
    "month": ("{padded:1-12}",),
    "day": ("{padded:1-28}",),
    "monthname": ("{Jan|Feb|Mar|Apr|Jun|Aug|Oct|Dec}", "{January|March|May|July|September}"),
    "date": (
        "{year}-{month}-{day}",
        "{month=int:1-12}/{day=int:1-28}/{year}",
        "{day}.{month}.{year}",
        "{day=int:1-28} {month=monthname} {year}",
        "{month=monthname} {day=int:1-28}, {year}",
    ),
    "time": (
        "{hour=padded:0-23}:{minute=padded:0-59}~:{padded:0-59}~",
        "{hour=int:1-12}:{minute=padded:0-59} {AM|PM}",
    ),
}

_TEXT = {
    "words": ("{word}~ {word}~~ {word}~", "{word* }"),
    "sentence": ("{word:title} {word* }~.~", "{word* }"),
    "mention": ("{email}", "{int:1-9999}", "{amount}", "{id}", "{handle}", "{date}", "{phone}"),
    "note": (
        "~{sentence} ~{mention} {sentence}",
        "{sentence} {mention}~ {words}~",
        "{sentence} ({aside=scalar})~ {words}~",
        '{sentence} "{quote=words}"~ {words}~',
        "{sentence} {label} {mention}~, {words}~",
        "{words} {int:1-999} {words} {int:1-999}~ {words}~",
    ),
}

ENTITIES = _PEOPLE | _PLACES | _COMPUTING | _CODES | _QUANTITIES | _TEXT

FIELDS = {
    "name": 9, "first": 4, "last": 3, "user": 1, "handle": 1, "phone": 2, "organisation": 2,
    "work": 2, "product": 1, "job": 1, "city": 3, "country": 2, "state": 2, "street": 2,
    "postcode": 1, "place": 1, "point": 0.5, "email": 2, "url": 1, "file": 1.5, "path": 0.5,
    "version": 1, "ip": 0.5, "level": 0.5, "id": 5, "serial": 1, "jumble": 1, "int": 8,
    "decimal": 3, "signed": 1, "grouped": 1.5, "amount": 2, "percent": 1, "measure": 2, "year": 3,
    "date": 3, "time": 1.5, "word": 4, "words": 2, "sentence": 1, "colour": 1, "language": 0.5,
}  # fmt: skip
"""How often each entity is one field of a record."""

CELLS = {
    "name": 14, "phone": 5, "address": 7, "street": 2, "place": 3, "point": 1, "email": 6, "url": 5,
    "file": 3, "path": 4, "version": 1, "ip": 1, "agent": 2, "log": 4, "setting": 2, "markup": 3,
    "call": 1, "id": 4, "serial": 5, "jumble": 2, "list": 4, "amount": 2, "measure": 2, "date": 2,
    "time": 1, "note": 6, "product": 1, "postcode": 1, "decimal": 1,
}  # fmt: skip
"""How often each entity with parts fills a cell by itself."""
