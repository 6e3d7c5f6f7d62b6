//! Ways of writing that come from Python or another language, and that Lua does not compile.

use std::ops::Range;
use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use super::code::{Code, pattern};
use super::{Fault, Text};
use crate::text;

struct Habit {
    /// A pattern for what Lua's compiler says of it.
    said: &'static str,
    /// A pattern for the line. Its first group is underlined, and its groups are `$1` to `$3` in the texts. Unless it
    /// starts with `^`, it only counts if it reaches the place where Lua stumbled.
    pattern: &'static str,
    cause: Text,
    hint: Text,
}

fn habit(pattern: &'static str, cause: Text, hint: Text) -> Habit {
    Habit { said: "", pattern, cause, hint }
}

impl Habit {
    fn when(self, said: &'static str) -> Habit {
        Habit { said, ..self }
    }
}

fn unknown() -> Text {
    text!("$1 n'existe pas en Lua.", "Lua has no $1.")
}

#[rustfmt::skip]
fn statements() -> Vec<Habit> {
    let no_comment = || text!("$1 ne commence pas un commentaire en Lua.", "$1 does not start a comment in Lua.");
    let comment = || text!("Un commentaire commence par deux tirets : -- comme ceci", "A comment starts with two dashes: -- like this");
    vec![
        habit(r"^\s*(```|~~~)", text!("$1 vient d'un copier-coller, et ne fait pas partie du programme.", "$1 came with a paste, and is not part of the program."), text!("Efface cette ligne, et celle qui lui répond à la fin.", "Delete this line, and the one like it at the end.")),
        habit(r"^\s*(#|//|/\*)", no_comment(), comment()),
        habit(r#"[\w")\]}]\s+(#)\s"#, no_comment(), comment()),
        habit(r"(#)", no_comment(), comment()).when("^unexpected symbol near '#'"),
        habit(r#"^.*?(""")"#, text!("Lua n'a pas de triples guillemets.", "Lua has no triple quotes."), text!("Un commentaire commence par --. Un texte de plusieurs lignes s'écrit entre [[ et ]].", "A comment starts with --. A text of several lines goes between [[ and ]].")),
        habit(r"^\s*(def)\s+(NAME)\s*(\([^)]*\))?", unknown(), text!("Écris function $2$3, sans deux-points, et termine par end.", "Write function $2$3, with no colon, and finish with end.")),
        habit(r"^\s*(elif|elsif)\b", unknown(), text!("Écris elseif … then.", "Write elseif … then.")),
        habit(r"^\s*(import|from)\s+NAME", unknown(), text!("math et gfx sont déjà là. Pour un de tes fichiers : local outils = require \"outils\"", "math and gfx are there already. For a file of yours: local tools = require \"tools\"")),
        habit(r"^\s*(class)\s+NAME", unknown(), text!("Un objet est une table : joueur = {{ x = 0 }}, puis function joueur:saute() … end.", "An object is a table: player = {{ x = 0 }}, then function player:jump() … end.")),
        habit(r"^\s*(global)\s+NAME", unknown(), text!("Efface cette ligne : une variable sans local est déjà globale.", "Delete this line: a variable without local is global already.")),
        habit(r"^\s*(nonlocal)\s+NAME", unknown(), text!("Efface cette ligne : une fonction peut changer les variables qui l'entourent.", "Delete this line: a function may change the variables around it.")),
        habit(r"^\s*(let|var|const|int|float)\s+(NAME)", unknown(), text!("Écris local $2.", "Write local $2.")),
        habit(r"^\s*(try|except|finally)\b[\w\s]*[:{]\s*$", unknown(), text!("Teste la valeur avec if : tonumber(\"abc\") donne nil, sans erreur. Pour rattraper une erreur, il y a pcall.", "Test the value with if: tonumber(\"abc\") gives nil, with no error. To catch an error, there is pcall.")),
        habit(r"^\s*(raise|throw)\s+NAME", unknown(), text!("Écris error(\"ton message\").", "Write error(\"your message\").")),
        habit(r"^\s*(with)\s.*\sas\s", unknown(), text!("Pour lire un fichier, écris files.read(chemin) ou files.lines(chemin).", "To read a file, write files.read(path) or files.lines(path).")),
        habit(r"^\s*(del)\s+(PATH)\[(.*)\]", unknown(), text!("Dans une liste, écris table.remove($2, $3). Pour une clé, écris $2[$3] = nil.", "In a list, write table.remove($2, $3). For a key, write $2[$3] = nil.")),
        habit(r"^\s*(del)\s+(PATH)", unknown(), text!("Écris $2 = nil.", "Write $2 = nil.")),
        habit(r"^\s*(pass)\s*$", unknown(), text!("Efface cette ligne : un bloc peut être vide.", "Delete this line: a block may be empty.")),
        habit(r"(?:^|\bthen|\belse)\s*(continue)\s*(?:$|end\b)", unknown(), text!("Mets le reste de la boucle dans un if.", "Put the rest of the loop inside an if.")),
        habit(r"^\s*((print|assert))\s+[\w#]", text!("Il manque les parenthèses.", "The parentheses are missing."), text!("Écris $2(…).", "Write $2(…).")),
        habit(r"\b(lambda)\b[^:=]*:.*", unknown(), text!("Écris function(x) return 2 * x end.", "Write function(x) return 2 * x end.")),
        habit(r"[{\[(]\s*\S.*\s(for)\s+NAME.*", text!("Lua n'a pas de liste en compréhension.", "Lua has no list comprehension."), text!("Crée une liste vide, {{}}, puis remplis-la dans une boucle for avec table.insert.", "Make an empty list, {{}}, then fill it in a for loop with table.insert.")).when(r"near '(?:for|\[)'"),
        habit(r"\S\s+(if)\s.*\selse\s", text!("En Lua, if ne se place pas après une valeur.", "In Lua, if does not come after a value."), text!("Écris if … then x = a else x = b end.", "Write if … then x = a else x = b end.")).when("'then' expected near 'else'|near 'if'"),
    ]
}

#[rustfmt::skip]
fn functions() -> Vec<Habit> {
    let no_names = || text!("En Lua, un argument n'a pas de nom.", "In Lua, an argument has no name.");
    let no_types = || text!("En Lua, on n'écrit pas les types.", "In Lua, types are not written.");
    vec![
        habit(r"\bfunction\b[^()]*\([^()]*?((NAME)\s*=)", text!("En Lua, un paramètre n'a pas de valeur par défaut.", "In Lua, a parameter has no default value."), text!("Écris seulement $2, puis dans la fonction : if $2 == nil then $2 = … end", "Write only $2, then in the function: if $2 == nil then $2 = … end")).when("near '='"),
        habit(r"\bfunction\b[^()]*\([^()]*?(:\s*NAME)", no_types(), text!("Enlève « $1 ».", "Remove \"$1\".")).when("near ':'"),
        habit(r"^\s*local\s+(NAME)\s*\(", text!("Il manque le mot function.", "The word function is missing."), text!("Écris local function $1(…).", "Write local function $1(…).")),
        habit(r"\)\s*(->\s*NAME)", no_types(), text!("Enlève « $1 ».", "Remove \"$1\".")),
        habit(r"^\s*(?:local\s+)?NAME(:\s*NAME)\s*=", no_types(), text!("Enlève « $1 ».", "Remove \"$1\".")),
        habit(r"\bfunction\b[^()]*\([^()]*?(\*+(NAME))", unknown(), text!("Écris ... à sa place, puis dans la fonction : local $2 = {{ ... }}", "Write ... in its place, then in the function: local $2 = {{ ... }}")),
        habit(r"[(,]\s*(\*(PATH))", unknown(), text!("Écris table.unpack($2).", "Write table.unpack($2).")),
        habit(r"\bprint\s*\((?:.*,)?\s*(end\s*=)", no_names(), text!("Pour écrire sans aller à la ligne, utilise io.write(…) à la place de print.", "To write with no new line, use io.write(…) in place of print.")),
        habit(r"\bprint\s*\(.*,\s*(sep\s*=)", no_names(), text!("Colle les morceaux avec .., ou écris table.concat(liste, \"|\").", "Join the pieces with .., or write table.concat(list, \"|\").")),
        habit(r"sort(?:ed)?\s*\((?:.*,)?\s*((?:reverse|key)\s*=)", no_names(), text!("Donne l'ordre par une fonction : table.sort(liste, function(a, b) return a > b end).", "Give the order as a function: table.sort(list, function(a, b) return a > b end).")),
        habit(r"\b(?:if|elseif|while|until|and|or|not)\s*\(+[^(),]*?(=)", text!("= donne une valeur, il ne compare pas.", "= gives a value, it does not compare."), text!("Pour comparer, écris ==.", "To compare, write ==.")).when(r"^'\)' expected.* near '='"),
        habit(r"\bgfx\.\w+\s*\(.*,\s*((size|align|valign|outline|font|angle|scale|centered|opacity)\s*=)", no_names(), text!("Une option va dans une table, en dernier : {{ $2 = … }}. Les autres valeurs se donnent seules, dans l'ordre.", "An option goes in a table, last: {{ $2 = … }}. The other values are given alone, in order.")).when(r"^'\)' expected.* near '='"),
        habit(r"(?:^|,|[\w\]]\s*\()\s*(NAME\s*=)", no_names(), text!("Enlève « $1 », et donne les valeurs dans l'ordre des paramètres.", "Remove \"$1\", and give the values in the order of the parameters.")).when(r"^'\)' expected near '='"),
    ]
}

#[rustfmt::skip]
fn tables_and_texts() -> Vec<Habit> {
    let no_tuples = || text!("Lua n'a pas de tuples.", "Lua has no tuples.");
    let no_slices = || text!("Lua n'a pas de tranches.", "Lua has no slices.");
    let no_method = || text!("Une méthode ne s'appelle pas directement sur un texte entre guillemets.", "A method cannot be called straight on a quoted text.");
    let tuple = r"^'\)' expected.* near ','";
    vec![
        habit(r"\b(?:for|local)\s*(\((NAME(?:\s*,\s*NAME)+)\))", no_tuples(), text!("Enlève les parenthèses : $2", "Remove the parentheses: $2")),
        habit(r"^\s*(\(([^()]*,[^()]*)\))\s*=[^=]", no_tuples(), text!("Enlève les parenthèses des deux côtés : a, b = b, a", "Remove the parentheses on both sides: a, b = b, a")),
        habit(r"\breturn\s*(\((.*)\))\s*(?:end\b|$)", no_tuples(), text!("Pour renvoyer une liste, écris return {{ $2 }}. Pour plusieurs valeurs, return $2.", "To return a list, write return {{ $2 }}. For several values, return $2.")).when(tuple),
        habit(r"\bgfx\.\w+\s*\((?:.*,)?\s*(\((\d+\s*,\s*\d+\s*,\s*\d+)\))", no_tuples(), text!("Pour une couleur, écris gfx.rgb($2).", "For a colour, write gfx.rgb($2).")).when(tuple),
        habit(r"(\(([^()]*,[^()]*)\))\s*[=~]=|[=~]=\s*\([^()]*,", no_tuples(), text!("Compare les valeurs une à une : x == 1 and y == 2.", "Compare the values one by one: x == 1 and y == 2.")).when(tuple),
        habit(r"(?:^|[^\w\s)\]]|\bin)\s*(\(((?:[^()]|\([^()]*\))*)\))", no_tuples(), text!("Écris une liste, entre accolades : {{ $2 }}.", "Write a list, in braces: {{ $2 }}.")).when(tuple),
        habit(r"(,)", no_tuples(), text!("Écris une liste, entre accolades : {{ 2, 3 }}.", "Write a list, in braces: {{ 2, 3 }}.")).when(tuple),
        habit(r"(\[([^\[\],]+),\s*([^\[\],]+)\])", text!("Des crochets ne prennent qu'un indice.", "Square brackets take only one index."), text!("Écris [$2][$3].", "Write [$2][$3].")).when(r"^'\]' expected near ','"),
        habit(r#"[\w\])"](\[\s*::\s*-1\s*\])"#, no_slices(), text!("Pour un texte sans accent, écris mot:reverse(). Pour une liste, compte à l'envers : for i = #liste, 1, -1 do", "For a text with no accent, write word:reverse(). For a list, count down: for i = #list, 1, -1 do")),
        habit(r#"[\w\])"](\[(?:[^\[\]()]|\([^()]*\))*:(?:[^\[\]()]|\([^()]*\))*\])"#, no_slices(), text!("Pour un texte, écris text.sub(mot, premier, dernier). Pour une liste, {{ table.unpack(liste, premier, dernier) }}. On compte à partir de 1, et le dernier est compris.", "For a text, write text.sub(word, first, last). For a list, {{ table.unpack(list, first, last) }}. Counting starts at 1, and the last is included.")),
        habit(r"(?:[=(,{]|\breturn|\bin|\+)\s*(\[)", text!("En Lua, une liste s'écrit entre accolades.", "In Lua, a list is written in braces."), text!("Écris {{1, 2, 3}}. Les crochets servent à y lire : liste[1].", "Write {{1, 2, 3}}. Square brackets are for reading from it: list[1].")),
        habit(r"[{,]\s*(\[)[^\]]*,", text!("En Lua, une liste s'écrit entre accolades.", "In Lua, a list is written in braces."), text!("Écris {{ {{1, 2}}, {{3, 4}} }}.", "Write {{ {{1, 2}}, {{3, 4}} }}.")),
        habit(r"(?:^|[^\w.])((PATH)\.(\d+))", text!("Un point est suivi d'un nom, pas d'un nombre.", "A dot is followed by a name, not by a number."), text!("Écris $2[$3].", "Write $2[$3].")).when(r"near '\.\d"),
        habit(r#"(("[^"]*")\s*[.:]join)\s*\(((?:[^()]|\([^()]*\))*)"#, text!("join n'existe pas en Lua.", "Lua has no join."), text!("Écris table.concat($3, $2).", "Write table.concat($3, $2).")),
        habit(r#""[^"]*"(\.format)\s*\("#, no_method(), text!("Colle les morceaux avec .. : \"Bonjour \" .. nom. Ou écris string.format(\"Bonjour %s\", nom).", "Join the pieces with ..: \"Hello \" .. name. Or write string.format(\"Hello %s\", name).")),
        habit(r#"(("[^"]*")[.:](upper|lower|sub|rep|len|find|format|reverse|gsub|match|gmatch|byte))\s*\("#, no_method(), text!("Mets-le entre parenthèses : ($2):$3(…).", "Put it in parentheses: ($2):$3(…).")),
        habit(r#"(?:^|[{,])\s*(?:"[^"]*"|NAME|\d+)\s*(:)\s*(?:[\d"{\[(-]|true|false|PATH\s*(?:[,}]|$))"#, text!("Dans une table, une clé est suivie de =.", "In a table, a key is followed by =."), text!("Écris {{ nom = \"Ada\", age = 15 }}.", "Write {{ name = \"Ada\", age = 15 }}.")),
        habit(r#"(?:^|[{,])\s*("[^"]*"|\d+)\s*="#, text!("Dans une table, une clé qui n'est pas un simple nom va entre crochets.", "In a table, a key that is not a plain name goes in square brackets."), text!("Écris [$1] = …", "Write [$1] = …")).when("^'}' expected"),
        habit(r#"(?:"\s*|\s)([.:&])\s*""#, text!("$1 ne colle pas des textes.", "$1 does not join texts."), text!("Écris deux points côte à côte, .. : \"Score : \" .. score.", "Write two dots side by side, ..: \"Score: \" .. score.")),
        habit(r#""\s*(\.)\s*[\w(]"#, text!("$1 ne colle pas des textes.", "$1 does not join texts."), text!("Écris deux points côte à côte, .. : \"Score : \" .. score.", "Write two dots side by side, ..: \"Score: \" .. score.")),
    ]
}

#[rustfmt::skip]
fn operators() -> Vec<Habit> {
    let only_for = || text!("En Lua, in ne sert que dans une boucle for.", "In Lua, in is only for a for loop.");
    let search = || text!("Dans un texte, cherche avec mot:find(lettre). Dans une liste, fais une boucle.", "In a text, search with word:find(letter). In a list, write a loop.");
    vec![
        habit(r"(!==?|<>|=/=)", unknown(), text!("« Différent de » s'écrit ~=.", "\"Not equal\" is written ~=.")),
        habit(r"(===)", unknown(), text!("Écris ==.", "Write ==.")),
        habit(r"(!)", unknown(), text!("Écris not.", "Write not.")),
        habit(r"(&&)", unknown(), text!("Écris and.", "Write and.")),
        habit(r"(\|\|)", unknown(), text!("Écris or.", "Write or.")),
        habit(r"(\*\*)", unknown(), text!("Une puissance s'écrit avec ^, comme x ^ 2.", "A power is written with ^, as in x ^ 2.")),
        habit(r"(=<|=>)", unknown(), text!("Le signe = vient en second : <= ou >=.", "The = sign comes second: <= or >=.")),
        habit(r"([<>=~]\s+=)", text!("Il y a une espace au milieu de ce signe.", "There is a space in the middle of this sign."), text!("Écris-le d'un seul tenant, comme <= ou ==.", "Write it in one piece, as in <= or ==.")),
        habit(r"\s(is)\s", unknown(), text!("Compare avec == ou ~=.", "Compare with == or ~=.")),
        habit(r"\s(not\s+in)\s", only_for(), search()),
        habit(r"(?:\b(?:if|elseif|while|until|return)\b|[=(]).*\s(in)\s", only_for(), search()).when("near 'in'"),
        habit(r"\b((and|or)\s*([<>]=?|[=~]=))", text!("De chaque côté de $2, il faut une comparaison entière.", "Each side of $2 needs a whole comparison."), text!("Répète la variable : … $2 x $3 …", "Repeat the variable: … $2 x $3 …")),
        habit(r"^\s*((PATH(?:\[[^=]*\](?:\.NAME)*)?)\s*(\+|-|\*|//?|%|\.\.)=)", text!("$3= n'existe pas en Lua.", "Lua has no $3=."), text!("Écris $2 = $2 $3 …", "Write $2 = $2 $3 …")),
        habit(r"(\+=|-=|\*=|/=)", unknown(), text!("Répète la variable, comme x = x + 1.", "Repeat the variable, as in x = x + 1.")),
        habit(r"((PATH)\+\+)", text!("++ n'existe pas en Lua.", "Lua has no ++."), text!("Écris $2 = $2 + 1.", "Write $2 = $2 + 1.")),
    ]
}

#[rustfmt::skip]
fn blocks() -> Vec<Habit> {
    let needs_then = || text!("Après une condition, Lua attend then.", "After a condition, Lua expects then.");
    let needs_do = || text!("Le corps d'une boucle commence par do.", "The body of a loop starts with do.");
    let two_loops = || text!("Pour compter : for i = 1, 10 do. Pour une liste : for i, x in ipairs(liste) do.", "To count: for i = 1, 10 do. For a list: for i, x in ipairs(list) do.");
    vec![
        habit(r"^\s*(?:if|elseif)\b.*(:|\{)\s*$", needs_then(), text!("Remplace $1 par then, et ferme le bloc avec end.", "Replace $1 with then, and close the block with end.")),
        habit(r"^\s*(?:if|elseif)\b[^:]*(:)\s+\w", needs_then(), text!("Remplace $1 par then, et ferme le bloc avec end.", "Replace $1 with then, and close the block with end.")),
        habit(r"(,)", text!("Une virgule ne relie pas deux conditions.", "A comma does not join two conditions."), text!("Écris « and » ou « or ». Un nombre à virgule s'écrit avec un point : 1.5", "Write \"and\" or \"or\". A decimal number is written with a dot: 1.5")).when("^'then' expected near ','"),
        habit(r"\b(do)\b", needs_then(), text!("Remplace do par then : do est pour for et while.", "Replace do with then: do is for for and while.")).when("^'then' expected near 'do'"),
        habit(r"^\s*for\b.*\b(range)\s*\(", unknown(), text!("Écris for i = 1, 10 do … end.", "Write for i = 1, 10 do … end.")),
        habit(r"^\s*(?:for|while)\b.*(:|\{)\s*$", needs_do(), text!("Remplace $1 par do, et ferme le bloc avec end.", "Replace $1 with do, and close the block with end.")),
        habit(r"\b(then)\b", needs_do(), text!("Remplace then par do : then est pour if.", "Replace then with do: then is for if.")).when("^'do' expected near 'then'"),
        habit(r"(?:\belse|\bthen|\bdo|\bfunction\b[^()]*\([^()]*\))\s*(:|\{)\s*$", text!("Il ne faut pas de $1 ici.", "There is no $1 here."), text!("Enlève-le. Le bloc se termine par end.", "Remove it. The block finishes with end.")),
        habit(r"\belse\s+(then|do)\b", text!("Il ne faut pas de $1 après else.", "There is no $1 after else."), text!("Enlève-le.", "Remove it.")).when("^unexpected symbol"),
        habit(r"^\s*(else)\s+[^=]*?(?:[<>]|[=~]=).*(?:\bthen|:)\s*$", text!("else ne prend pas de condition.", "else takes no condition."), text!("Écris elseif … then, ou else tout seul.", "Write elseif … then, or else alone.")).when("^(?:syntax error|unexpected symbol) near '(?:[<>]=?|[=~]=|[-+*/%]|then)'"),
        habit(r"\b(elseif)\s+then\b", text!("Il manque la condition de ce elseif.", "This elseif lacks its condition."), text!("Pour tous les autres cas, écris else, sans then.", "For all the other cases, write else, with no then.")),
        habit(r"\bfor\s+NAME\s*=.*?\s(to|à)\s", unknown(), text!("Sépare le début et la fin par une virgule : for i = 1, 10 do", "Put a comma between the start and the end: for i = 1, 10 do")),
        habit(r"\b(for\s+(NAME)\s*=\s*([^,]*?))\s+do\b", text!("Une boucle for a besoin d'un début et d'une fin.", "A for loop needs a start and an end."), text!("Pour aller de 1 à $3, écris for $2 = 1, $3 do", "To go from 1 to $3, write for $2 = 1, $3 do")).when("^',' expected near 'do'"),
        habit(r"^\s*(for)\b", text!("Ce for n'est pas écrit comme Lua l'attend.", "This for is not written as Lua expects."), two_loops()).when(r"^'=' or 'in' expected|^',' expected|^'in' expected|^<name> expected near '\('"),
        habit(r"^\s*(\})\s*(?:else\b.*)?$", text!("En Lua, }} ne ferme qu'une table.", "In Lua, }} only closes a table."), text!("Un bloc se termine par end.", "A block finishes with end.")).when("^unexpected symbol near '}'"),
    ]
}

/// Lines that are a value, and not an order.
#[rustfmt::skip]
fn assignments() -> Vec<Habit> {
    vec![
        habit(r"^\s*(PATH)[^=]*(?:[<>]|[=~]=).*\bthen\b", text!("Il manque if au début de cette condition.", "This condition lacks its \"if\"."), text!("On écrit : if … then … end", "It is written: if … then … end")).when(r"^syntax error near '(?:[<>]=?|[=~]=)'"),
        habit(r"(==)", text!("== compare, et ne change rien.", "== compares, and changes nothing."), text!("Pour donner une valeur, écris un seul =.", "To give a value, write a single =.")).when("^syntax error near '=='"),
        habit(r"^\s*local\s+NAME\s*(==)", text!("== compare, et ne change rien.", "== compares, and changes nothing."), text!("Pour donner une valeur, écris un seul =.", "To give a value, write a single =.")),
        habit(r"^\s*(local)\s+NAME[.\[]", text!("local crée une variable, pas un champ ni un élément.", "local creates a variable, not a field or an item."), text!("Enlève local.", "Remove local.")),
        habit(r"^\s*(local)\s+function\s+NAME[.:]", text!("Une fonction rangée dans une table ne prend pas local.", "A function that is kept in a table takes no local."), text!("Enlève local.", "Remove local.")),
        habit(r"^\s*(?:local\s+)?(NAME)\s*=\s*[^=,(){}]+,\s*NAME\s*=[^=]", text!("Une ligne ne donne des valeurs qu'avec un seul =.", "A statement gives its values with a single =."), text!("Écris x, y = 1, 2, ou une ligne par variable.", "Write x, y = 1, 2, or one line for each variable.")).when("^unexpected symbol near '='"),
        habit(r"^\s*(?:local\s+)?NAME\s*=\s*PATH\s*(=)[^=]", text!("En Lua, les = ne s'enchaînent pas.", "In Lua, = cannot be chained."), text!("Écris une ligne par variable. Pour comparer, écris ==.", "Write one line for each variable. To compare, write ==.")).when("^unexpected symbol near '='"),
        habit(r"^\s*(NAME-NAME)\s*=[^=]", text!("Un nom ne peut pas contenir de tiret.", "A name cannot hold a dash."), text!("Écris _ à sa place.", "Write _ in its place.")),
        habit(r"^\s*(PATH\s*(?:[-+*/%]|\.\.)[^=]*)=[^=]", text!("À gauche de =, il faut une variable, pas un calcul.", "The left of = needs a variable, not a calculation."), text!("Écris la variable d'abord : total = a + b.", "Write the variable first: total = a + b.")).when("^syntax error"),
        habit(r"(?:^|\bthen|\bdo|\belse)\s*((PATH)\s*([-+*/%]|\.\.))", text!("Le résultat de ce calcul n'est gardé nulle part.", "The result of this calculation is not kept anywhere."), text!("Écris $2 = $2 $3 …", "Write $2 = $2 $3 …")).when(r"^syntax error near '(?:[-+*/%]|\.\.)'"),
        habit(r"\bfunction\s+(PATH)\s*$", text!("Il manque les parenthèses, même sans paramètre.", "The parentheses are missing, even with no parameter."), text!("Écris function $1().", "Write function $1().")).when(r"^'\(' expected"),
    ]
}

/// Each with its two patterns. The first that fits is the one told, so the more precise come first.
static HABITS: LazyLock<Vec<(Regex, Regex, Habit)>> = LazyLock::new(|| {
    let kinds = [statements, functions, tables_and_texts, operators, blocks, assignments];
    let habits = kinds.into_iter().flat_map(|kind| kind());
    habits.map(|habit| (pattern(habit.said), pattern(habit.pattern), habit)).collect()
});

fn filled(text: &Text, code: &Code, start: usize, groups: &Captures) -> Text {
    let placeholder = pattern(r"\$(\d)");
    let typed = |found: &Captures| {
        let group = groups.get(found[1].parse().unwrap_or_default());
        group.map_or("", |group| code.text(start + group.start()..start + group.end()).trim())
    };
    let fill = |text: &str| placeholder.replace_all(text, typed).into_owned();
    Text { fr: fill(&text.fr), en: fill(&text.en) }
}

/// The first habit that a line shows. With no `stumble`, Lua has read past that line.
fn in_line(code: &Code, line: usize, message: &str, stumble: Option<&Range<usize>>) -> Option<Fault> {
    const LONGEST_LINE: usize = 2000;
    let (start, bare) = (code.line(line).start, code.bare_line(line));
    let bare = &bare[..bare.floor_char_boundary(LONGEST_LINE)];
    let reaches_stumble = |groups: &Captures| {
        let Some((found, stumble)) = groups.get(0).zip(stumble) else { return true };
        let after = code.bare.len() - code.bare[start + found.end()..].trim_start().len();
        start + found.start() <= stumble.end && stumble.start <= after
    };
    HABITS.iter().filter(|(said, ..)| said.is_match(message)).find_map(|(_, wanted, habit)| {
        let is_whole_line = habit.pattern.starts_with('^');
        let groups = wanted.captures_iter(bare).find(|groups| is_whole_line || reaches_stumble(groups))?;
        let word = groups.get(1).or(groups.get(0))?;
        let fault = Fault::new(filled(&habit.cause, code, start, &groups));
        let spot = code.spot(start + word.start()..start + word.end());
        Some(fault.hint(filled(&habit.hint, code, start, &groups)).at(spot))
    })
}

/// `stumble` is the word of `line` where Lua gave up. It may come a little after the mistake: `if a:` and the next
/// line read as a method call.
pub fn find(code: &Code, line: usize, message: &str, stumble: &Range<usize>) -> Option<Fault> {
    let can_be_read_past = pattern(
        r"^\s*(?:pass\s*$|continue\s*$|//)|:\s*$|\bfunction\s+PATH\s*$|\b(?:then|else)\s+continue\s*$",
    );
    let above = (1..line).rev().take(60).filter(|number| !code.bare_line(*number).trim().is_empty());
    let mut above = above.take(3).filter(|number| can_be_read_past.is_match(code.bare_line(*number)));
    let earlier = above.find_map(|number| in_line(code, number, message, None));
    earlier.or_else(|| in_line(code, line, message, Some(stumble)))
}
