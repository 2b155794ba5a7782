# Written and labelled by a language model. No native speaker has checked it.

language: de

lessons:
  DO: Kleine Wörter wie „er“, „sie“ und „es“ zeigen auf etwas zurück. Wähle es in der Geschichte, um den Faden zu knüpfen.
  DN: Alles kommt ein erstes Mal vor. Hat die Geschichte es noch nicht erwähnt, ist es hier neu.
  NR: In „es regnet“ und „es gibt Kuchen“ steht das Wort „es“ für gar nichts.
  PR: In „Ole ist ein Bäcker“ und „Ole, ein Bäcker“ sagt „ein Bäcker“ nur, was Ole ist. Wähle, wer beschrieben wird.
  PR_if_appositions_link: In „Ole ist ein Bäcker“ sagt „ein Bäcker“ nur, was Ole ist. Wähle, wer beschrieben wird.
  several: Manchmal meint „sie“ oder „wir“ zwei Leute, die getrennt vorkamen. Drücke „Mehrere“, wähle beide und dann „Fertig“.
  agree: Manche Hinweise zeigen die Antwort von jemand anderem. Meint sie das Richtige, drücke „Stimmt“, auch wenn du eine andere Erwähnung gewählt hättest.
  disagree: Auch andere irren sich. Ist eine Antwort falsch, drücke „Stimmt nicht“ und gib dann deine eigene.

steps:
- title: Einen Faden knüpfen
  instruction: „Lena“ leuchtet. Wähle alle anderen Ausdrücke, die Lena meinen, und drücke dann „Weiter“.
  text: |-
    [Lena|l] ging hinaus. [Sie|l] rannte, denn [eine Gans] folgte [ihr|l].
  hint: Wer rannte? Wem folgte die Gans? Wähle, was Lena meint.
  hints:
    eine Gans: Die Gans folgt Lena. Sie ist nicht Lena.
  praise: Ausdrücke an einem Faden haben dieselbe Farbe und Nummer.
- title: Ein Faden nach dem anderen
  instruction: Knüpfe Emils Faden. Drücke dann „Weiter“ und knüpfe den Faden des Ausdrucks, der aufleuchtet.
  text: |-
    [Emil|e] backte [eine Torte|t]. [Er|e] drehte sich um, und [sie|t] war weg.
  hint: Hier gibt es zwei Fäden, den von Emil und den der Torte.
  hints:
    Er: Emil hat sich umgedreht.
    sie: Weg war die Torte.
  praise: „Weiter“ führt immer zum ersten losen Ausdruck.
- title: Einen Fehler beheben
  instruction: Jemand hat „sie“ an Ben geknüpft. Wähle „Ida“, um ihren Faden aufzunehmen, und dann „sie“. „Rückgängig“ nimmt jeden Zug zurück.
  text: |-
    [Ben|b] rief [Ida|i] an, aber [sie|i] antwortete [ihm|b] nicht.
  given: |-
    [Ben|b] rief [Ida|i] an, aber [sie|b] antwortete [ihm|b] nicht.
  hint: Wähle „Ida“, um ihren Faden aufzunehmen, und dann „sie“.
  hints:
    ihm: „ihm“ ist Ben und hängt schon am richtigen Faden.
  praise: Auch „Zurück“ und die Liste der Fäden bringen dich zu früherer Arbeit.
- title: Drei weitere Knöpfe
  instruction: Drücke bei diesem „Es“ auf „Meint nichts“. Für Jo und Tim genügt „Weiter“. Drücke bei „eine Spionin“ auf „Beschreibt“ und wähle Jo. Drücke bei „Sie“ auf „Mehrere“ und wähle beide.
  text: |-
    [Es|-] schneite. [Jo|j], [eine Spionin|=j], traf [Tim|t]. [Sie|<j+t] flüsterten.
  hint: Jo und Tim stehen bisher allein. Drücke „Weiter“.
  hints:
    Es: Was schneite? Darauf gibt es keine Antwort. Drücke „Meint nichts“.
    eine Spionin: „eine Spionin“ sagt, was Jo ist. Wenn es leuchtet, drücke „Beschreibt“ und wähle Jo.
    Sie: „Sie flüsterten“ meint zwei. Wenn es leuchtet, drücke „Mehrere“ und wähle Jo und Tim.
  praise: Diese drei brauchst du nur ab und zu.
- title: Schon bekannt?
  instruction: Ein Abschnitt kann mitten in der Geschichte beginnen. Knüpfe „Er“ an jemanden im blasseren Text davor. Wähle ihn dort oder neben „Schon bekannt?“.
  earlier: |-
    [Felix|f] versteckte [die Karte|k] vor [Greta].
  text: |-
    [Er|f] faltete [sie|k] ganz klein.
  hint: Beide Wörter führen den Text davor weiter.
  hints:
    Er: „Er“ ist Felix. Wähle Felix und drücke „Weiter“.
    sie: „sie“ ist die Karte, nicht Greta.
  praise: Jetzt beginnt die Detektivarbeit.
- title: Besitzer, und Ausdrücke in Ausdrücken
  instruction: „Ich“, „mein“ und „ihr“ meinen eine Person, auch in einem längeren Ausdruck. Der längere Ausdruck meint etwas anderes.
  text: |-
    „[Ich|v] suche [[meinen|v] Ring|r]“, sagte [Vera|v]. [[Ihr|v] Bruder] trug [ihn|r].
  hint: 'Frage bei jedem Rahmen: Ist das Vera, oder gehört es ihr nur?'
  hints:
    meinen: Der kleine Rahmen, „meinen“, ist die Sprecherin Vera.
    meinen Ring: Der große Rahmen ist der Ring. Nur das „meinen“ darin ist Vera.
    Vera: Vera ist die, die „ich“ sagt.
    Ihr: Wessen Bruder? Veras. Der kleine Rahmen ist Vera.
    Ihr Bruder: Der Bruder ist jemand anderes. Nur das „Ihr“ darin ist Vera.
    ihn: Was trug er? Den Ring.
  praise: Besitzer und Besitz hängen nie am selben Faden.
- title: Doppelgänger und Einzelgänger
  instruction: Gleiche Wörter können Verschiedenes meinen, und vieles kommt nur einmal vor. Knüpfe den Faden des ersten Schlüssels. Drücke dann neben „Springe zu“ auf „die Truhe“. Was du überspringst, steht allein.
  text: |-
    [Ein Schlüssel|k] lag unter [der Matte], und [ein Schlüssel] hing an [einem Nagel] neben [der Tür]. Nur [der versteckte Schlüssel|k] öffnete [die Truhe|t], und [sie|t] war leer.
  hint: Das kommt nur einmal vor und steht also allein.
  hints:
    Ein Schlüssel: Welcher Schlüssel war versteckt? Der unter der Matte.
    ein Schlüssel: Die Wörter sind gleich, aber das ist ein zweiter Schlüssel, am Nagel.
    der versteckte Schlüssel: Der versteckte Schlüssel ist der unter der Matte.
    die Truhe: Die Truhe kommt als „sie“ noch einmal vor.
    sie: Was war leer? Die Truhe.
  praise: Was allein steht, braucht keinen eigenen Zug.
- title: Auf einmal
  instruction: Meint jedes „sie“ dieselbe Person, knüpft ein Knopf alle zusammen. Schau neben „Auf einmal“. Lies aber zuerst, denn jedes „ihn“ meint hier etwas anderes.
  text: |-
    [Marta|m] fand [einen Handschuh|h], und [sie|m] beschnupperte [ihn|h]. Dann sah [sie|m] [einen Gong|g], und [sie|m] schlug [ihn|g]. Herein kam [Johann|j], [der Butler|=j], und [sie|m] misstraute [ihm|j].
  hint: 'Es gibt vier Fäden: Marta, den Handschuh, den Gong und Johann.'
  hints:
    sie: Jedes „sie“ ist Marta.
    ihn#1: Sie beschnupperte den Handschuh.
    ihn#2: Sie schlug den Gong.
    der Butler: „der Butler“ sagt, was Johann ist. Wenn es leuchtet, bietet „Auf einmal“ das an.
    ihm: Sie misstraute Johann.
  praise: Das waren alle Knöpfe.
- title: Tiere, Dinge, Zeiten und Orte
  instruction: Fäden gibt es nicht nur für Menschen, und das Geschlecht eines Wortes kann wechseln. Nimm die Knöpfe, die du magst.
  text: |-
    [Letzten Freitag|d] kletterte [eine Ziege|z] durch [ein Fenster] in [die Bücherei|b]. [Das Tier|z] fraß [einen Atlas] und [zwei Gedichte], dann schlief [es|z] in [dem alten Haus|b] ein. [Herr Aydin|a] fand [es|z] noch an [diesem Tag|d]. [Er|a] seufzte, und [er|a] gab [der Besucherin|z] [einen Ausweis].
  hint: Der Tag, die Ziege, die Bücherei und Herr Aydin haben je einen Faden. Der Rest steht allein.
  hints:
    Das Tier: Das Tier ist die Ziege.
    es: Jedes „es“ ist hier das Tier, also die Ziege.
    diesem Tag: An welchem Tag? Am Freitag.
    dem alten Haus: Das Haus ist die Bücherei.
    der Besucherin: Die Besucherin ist die Ziege.
  praise: Noch ein Abschnitt ohne Hilfe, dann gehört das Spiel dir.

screening:
- title: Die geliehene Tuba
  text: |-
    [Letzten Montag|d] ließ [Herr Kunz|k] [[seine|k] Tuba|t] in [einem Gasthaus|g] stehen. Als [er|k] mit [einer Laterne] in [das Lokal|g] zurückkam, war [sie|t] weg. [Ein Mädchen|m] blies unter [einem Baum]. „[Ich|m] habe [sie|t] nur geliehen“, sagte [es|m]. „[[Mein|m] Kater|c] sitzt oben, und [er|c] hasst [Blasmusik].“ [Herr Kunz|k] verzieh [dem Kind|m] noch an [diesem Tag|d], und [er|k] zeigte [ihm|m] [drei Töne].
- title: Das Geheimnis der Schildkröte
  text: |-
    [Otto|o] hielt [eine Schildkröte|s] in [einem Gewächshaus|g]. [Jenen Sonntag|d] betrat [[seine|o] Nichte|n] [das Glashaus|g] mit [einem Plan|p]. [Sie|n] legte [ihn|p] auf [eine Kiste], und [das Tier|s] knabberte [ihn|p] an. „[Du|n] hast [[meinen|o] Schatz] ruiniert“, sagte [Otto|o] [ihr|n] an [demselben Tag|d]. [Er|o] flickte [den Plan|p] mit [Leim], doch [die Schildkröte|s] behielt [das Kreuz] in [[ihrem|s] Bauch].
- title: Zwei Koffer
  text: |-
    [Rita|r] trug [einen roten Koffer|a] in [den Bahnhof|b], und [ein Fremder|f] brachte [einen grauen Koffer|g]. [Er|f] verließ [das Gebäude|b] mit [dem roten|a]. [Sie|r] öffnete [den grauen|g] unter [einer Laterne], und [eine Karte|k] fiel aus [ihm|g] heraus. [Die Karte|k] trug [[seine|f] Adresse], also schickte [Rita|r] [dem Mann|f] [ein Telegramm]. „[Ich|r] habe [[Ihren|f] Koffer|g]“, schrieb [sie|r].

guidelines:
- title: Ein Faden für jede Person und jedes Ding
  rule: Knüpfe Ausdrücke zusammen, die genau dasselbe meinen, egal mit welchen Wörtern.
  example: |-
    [Frau Roth|a] klopfte. [Die Ärztin|a] wusste, dass [sie|a] zu spät kam.
- title: Wer spricht und wer zuhört
  rule: „Ich“ ist, wer spricht. „Du“ und das höfliche „Sie“ sind die Angesprochenen.
  example: |-
    „[Ich|a] kenne [Sie|b]“, sagte [Kai|a] zu [Frau Lenz|b].
- title: Das Geschlecht des Wortes
  rule: „Das Mädchen“ kann „es“ oder „sie“ heißen, und „er“ kann ein Tisch sein. Folge dem Sinn.
  example: |-
    [Das Mädchen|a] lachte, als [es|a] fiel. Dann stand [sie|a] auf.
- title: Besitzer
  rule: „Mein“, „sein“ und „ihr“ meinen den Besitzer. Der größere Rahmen meint den Besitz.
  example: |-
    [Ada|a] zog [[ihre|a] Uhr|b] auf, und [sie|b] tickte.
- title: Doppelgänger
  rule: Gleiche Wörter können zwei Dinge meinen. Auch ein Teil ist nicht das Ganze.
  example: |-
    [Ein Taxi] fuhr ab, [ein Taxi] kam an.
- title: Tiere, Dinge, Zeiten und Orte
  rule: Sie haben Fäden wie Menschen auch.
  example: |-
    [Der Mai|a] kam nach [Wien|b]. [Die Stadt|b] liebt [diesen Monat|a].
- title: Einzelgänger
  rule: Vieles kommt nur einmal vor. Es braucht keinen Faden, also überspringe es.
  example: |-
    [Eine Motte] umkreiste [die Lampe].
- title: Meint nichts
  rule: Manches „es“ zeigt auf gar nichts. Frage „was?“, und es gibt keine Antwort.
  example: |-
    [Es|-] regnete.
- title: Beschreibt
  rule: Was nur sagt, was jemand oder etwas ist, kommt nicht an dessen Faden.
  example: |-
    [Max|a] ist [Schlosser|=a].
- title: Mehrere
  rule: Ein Ausdruck für mehrere, die getrennt vorkamen, bekommt einen eigenen Faden. Wähle die Mitglieder.
  example: |-
    [Pia|a] fand [Tom|b], und [sie|<a+b] rannten.
- title: Früher in der Geschichte
  rule: Ein Abschnitt kann mitten in der Geschichte beginnen. Führt ein Faden etwas Früheres weiter, wähle es aus den Figuren.

stories:
- title: Der Gartenzwerg auf Reisen
  genre: Gartenkrimi
  use: training
  text: |
    [Herr Brandt|brandt], [ein Rentner aus [Kassel]|=brandt], besaß [einen Gartenzwerg|zwerg].
      Brandt: Mit ihm beginnt die Geschichte, also ist er neu.
      Rentner: Das steht zwischen Kommas hinter dem Namen und sagt nur, was Herr Brandt ist.
      Kassel: Die Stadt kommt hier zum ersten Mal vor.
      Gartenzwerg: Vom Zwerg war noch nicht die Rede.
    [Er|brandt] putzte [ihn|zwerg] täglich und verließ nie [[sein|brandt] Grundstück].
      Er: Wer putzt, ist Herr Brandt.
      ihn: Geputzt wird der Zwerg.
      Grundstück: Der ganze Ausdruck meint das Grundstück, und das ist neu.
      sein: Das Grundstück gehört Herrn Brandt.
    [Es|-] regnete, als [der Zwerg|zwerg] verschwand.
      Es: Niemand regnet. Dieses „es“ steht für nichts.
      Zwerg: Das ist der Gartenzwerg vom Anfang.

    Dann kam [ein Foto|foto].
      Foto: Das Foto ist neu.
    [Es|foto] zeigte [den Ausreißer|zwerg] vor [einem Café|cafe].
      Es: Dieses „es“ steht für etwas: für das Foto.
      Ausreißer: So wird hier der Zwerg genannt.
      Café: Das Café kommt zum ersten Mal vor.
    [Herr Brandt|brandt] holte [ein Mädchen von nebenan|mia], und [sie|beide<brandt+mia] untersuchten [das Bild|foto].
      Brandt: Das ist der Rentner.
      Mädchen: Das Mädchen tritt hier neu auf.
      sie: Zwei untersuchen das Bild, Herr Brandt und das Mädchen. Wähle beide.
      Bild: „Das Bild“ ist das Foto.
    [Das Mädchen|mia] war [eine gute Detektivin|=mia], und [es|mia] hatte [[seine|mia] Lupe] dabei.
      Mädchen: Es ist das Mädchen von nebenan.
      Detektivin: Das sagt, was das Mädchen ist.
      es: Es heißt „das Mädchen“, darum „es“. Gemeint ist das Mädchen.
      Lupe: Die Lupe ist neu.
      seine: Die Lupe gehört dem Mädchen, nicht Herrn Brandt.

    „[Es|-] gibt hier [einen Daumen|daumen]“, sagte [sie|mia].
      Es: In „es gibt“ steht „es“ für nichts.
      Daumen: Der Daumen ist eine neue Spur.
      sie: Jetzt heißt das Mädchen „sie“. Es ist dieselbe Person.
    „[Er|daumen] ist grün lackiert.
      Er: Lackiert ist der Daumen.
    Kennen [Sie|brandt] [ihn|daumen]?“
      Sie: Das höfliche „Sie“ meint den Angesprochenen, Herrn Brandt.
      ihn: Sie fragt nach dem Daumen.

    [Er|brandt] nickte und ging in [das Café|cafe].
      Er: Wer nickt, ist Herr Brandt.
      Café: Es ist das Café auf dem Foto.
    Dort saß [Frau Yildiz|yildiz], [[seine|brandt] Nachbarin|=yildiz], neben [dem Zwerg|zwerg].
      Yildiz: Frau Yildiz kommt hier zum ersten Mal vor.
      Nachbarin: Der ganze Ausdruck sagt, wer Frau Yildiz ist.
      seine: Sie ist die Nachbarin von Herrn Brandt.
      Zwerg: Das ist der verschwundene Zwerg.
    „[Sie|yildiz] sind [eine Diebin|=yildiz]!“, rief [er|brandt].
      Sie: Diesmal wird Frau Yildiz angesprochen.
      Diebin: Das behauptet er über Frau Yildiz.
      er: Es ruft Herr Brandt, nicht der Zwerg.
    „[Es|-] ist schwer, [Sie|brandt] anders einzuladen“, sagte [sie|yildiz].
      Es: Schwer ist das Einladen. „Es“ hält nur den Platz frei.
      Sie: Sie spricht zu Herrn Brandt.
      sie: Das kleine „sie“ ist Frau Yildiz.
- title: Strandkorb Nummer neun
  genre: Küstenkrimi
  use: check
  text: |
    [Hinnerk|hinnerk] vermietete [Strandkörbe|koerbe] auf [Amrum].
    [Er|hinnerk] war [ein ordentlicher Mensch|=hinnerk] und drehte [sie|koerbe] abends nach [Süden].
    Doch [ein Korb|korb] schaute morgens immer nach [Westen].

    [Er|hinnerk] fragte [Wiebke|wiebke], [die Inselpolizistin|=wiebke], und [sie|beide<hinnerk+wiebke] legten sich hinter [eine Düne].
    [Es|-] stürmte.
    Gegen [zehn Uhr] erschien [ein Mädchen|kind] mit [einer Taschenlampe|lampe].
    [Es|kind] stemmte sich gegen [den Korb|korb], bis [er|korb] sich drehte.
    Dann kletterte [es|kind] hinein und ließ [die Lampe|lampe] dreimal blinken.

    „[Es|-] handelt sich um [Schmuggel]“, flüsterte [Hinnerk|hinnerk].
    [Wiebke|wiebke] stand auf.
    „Wem winkst [du|kind] da?“, fragte [sie|wiebke] [die Kleine|kind].
    „[[Meiner|kind] Mutter|mutter].
    [Sie|mutter] ist [Kapitänin|=mutter], und [[ihr|mutter] Schiff|schiff] fährt nachts vorbei.
    Verhaften [Sie|wiebke] [mich|kind] jetzt?“

    Weit draußen blinkte [es|-] zurück.
    [Die Polizistin|wiebke] sah [den Vermieter|hinnerk] an, und [der|hinnerk] putzte sich [die Nase].
    Seitdem bleibt [der Korb|korb], wie [er|korb] ist.
    [Das Mädchen|kind] hat jetzt auch [eine Decke|decke], und [Hinnerk|hinnerk] behauptet, [er|hinnerk] habe [sie|decke] nie gesehen.
- title: Der stumme Kuckuck
  genre: Dorfkrimi
  use: training
  text: |
    [Frau Faller|faller] war [Uhrmacherin|=faller], und [sie|faller] liebte [[ihre|faller] Kuckucksuhr|uhr].
      Faller: Die Geschichte beginnt mit ihr.
      Uhrmacherin: Das sagt, was Frau Faller ist.
      sie: Frau Faller ist bisher die einzige Person.
      Kuckucksuhr: Der ganze Ausdruck meint die Uhr, und die ist neu.
      ihre: Die Uhr gehört Frau Faller.
    [Sie|uhr] hing in [der Werkstatt] und ging nie falsch.
      Sie: An der Wand hängt die Uhr, nicht Frau Faller.
      Werkstatt: Trotz „der“ ist die Werkstatt neu.
    Aber seit [Montag] schwieg [der Kuckuck|kuckuck].
      Montag: Dieser Tag wurde noch nicht erwähnt.
      Kuckuck: Er ist ein Teil der Uhr, aber ein Teil ist nicht das Ganze. Er ist neu.

    [Die Meisterin|faller] rief [Jonas|jonas], [[ihren|faller] Lehrling|=jonas], und [sie|beide<faller+jonas] holten [eine Leiter|leiter].
      Meisterin: „Die Meisterin“ ist Frau Faller.
      Jonas: Jonas tritt hier neu auf.
      Lehrling: Der ganze Ausdruck sagt, wer Jonas ist.
      ihren: Er ist der Lehrling von Frau Faller.
      sie: „Holten“ ist Mehrzahl: Frau Faller und Jonas. Wähle beide.
      Leiter: Die Leiter ist neu.
    [Es|-] schneite, und [es|-] zog durch [das Fenster|fenster].
      Es: Hier geht es ums Wetter. „Es“ steht für nichts.
      es: Auch bei „es zog“ zieht niemand.
      Fenster: Das Fenster kam noch nicht vor.
    [Es|fenster] stand offen.
      Es: Dieses „es“ meint etwas: das Fenster.
    [Jonas|jonas] öffnete [das Türchen|tuer] und fand dahinter [ein Haselnusslager|lager].
      Jonas: Das ist der Lehrling.
      Türchen: Das Türchen ist neu.
      Haselnusslager: Die Nüsse sind eine neue Spur.

    „[Sie|faller] haben [einen Untermieter|tier]“, sagte [er|jonas].
      Sie: Jonas siezt Frau Faller.
      Untermieter: Von ihm war noch nicht die Rede.
      er: Es spricht Jonas.
    „[Er|tier] ist [ein Eichhörnchen|=tier].“
      Er: Jonas meint den Untermieter.
      Eichhörnchen: Das sagt, was der Untermieter ist.
    [Das Tier|tier] schlief auf [dem Kuckuck|kuckuck], und [[sein|tier] Schwanz] steckte in [[dessen|kuckuck] Schnabel].
      Tier: „Das Tier“ ist der Untermieter.
      Kuckuck: Es ist der Kuckuck, der schweigt.
      Schwanz: Der Schwanz ist neu.
      sein: Der Schwanz gehört dem schlafenden Tier.
      Schnabel: Der Schnabel ist neu.
      dessen: „Dessen“ zeigt auf den zuletzt Genannten, den Kuckuck.

    „Soll [ich|jonas] [es|tier] wecken?“
      ich: Das fragt Jonas.
      es: Geweckt würde das Tier.
    „[Es|-] wäre unhöflich, [einen Gast] zu stören“, sagte [Frau Faller|faller].
      Es: Unhöflich wäre das Stören. „Es“ hält nur den Platz frei.
      Gast: Gemeint ist irgendein Gast, nicht dieser eine. Das ist neu.
      Faller: Das ist die Uhrmacherin.
    Bis [März] rief [sie|faller] [die Stunden] selbst aus.
      März: Der Monat ist neu.
      sie: Den Kuckuck vertritt Frau Faller.
      Stunden: Die Stunden kamen noch nicht vor.
- title: Die Kehrwoche
  genre: Hauskrimi
  use: check
  text: |
    [Herr Häberle|haeberle], [der Hausmeister|=haeberle], führte [eine Liste|liste].
    [Sie|liste] hing neben [der Haustür] und regelte [die Kehrwoche].
    [Es|-] gab nur [ein Problem]: [Die Treppe|treppe] war immer schon sauber.

    [Er|haeberle] klingelte bei [Frau Novak|novak].
    „Haben [Sie|novak] [sie|treppe] geputzt?“, fragte [er|haeberle] streng.
    „[Ich|novak] bin [Opernsängerin|=novak]“, sagte [sie|novak], „aber [ich|novak] helfe [Ihnen|haeberle] suchen.“
    Also setzten [sie|beide<haeberle+novak] sich in [den Keller] und warteten.

    [Es|-] dämmerte schon, als [eine Tür|tuer] aufging.
    [Sie|tuer] gehörte [Herrn Okafor|okafor], [dem neuen Mieter|=okafor].
    [Er|okafor] trug [ein Baby|baby] und zog [einen Staubsauger|sauger].
    [Das Kind|baby] brüllte.
    [[Sein|baby] Vater|okafor] schaltete [das Gerät|sauger] ein, und [es|baby] schlief sofort.

    „[[Meine|okafor] Tochter|baby] liebt [ihn|sauger]“, erklärte [er|okafor] [den beiden|beide].
    „Und in [[unserer|<okafor+baby] Wohnung] gibt [es|-] [keinen Krümel] mehr.“

    [Der Hausmeister|haeberle] dachte lange nach.
    [Es|-] war verboten, nachts zu saugen.
    Andererseits glänzte [die Treppe|treppe] wie nie.
    [Er|haeberle] nahm [[seinen|haeberle] Stift] und trug [das Mädchen|baby] in [die Liste|liste] ein.
- title: Das Cello im Fundbüro
  genre: Bahnhofskrimi
  use: training
  text: |
    [Herr Lindner|lindner] leitete [ein Fundbüro|buero], und [er|lindner] kannte [jeden Schirm].
      Lindner: Mit ihm beginnt die Geschichte.
      Fundbüro: Das Fundbüro ist neu.
      er: Herr Lindner ist bisher die einzige Person.
      Schirm: Von Schirmen war noch nicht die Rede.
    [Ein Cello|cello] machte [ihm|lindner] [Sorgen].
      Cello: Das Cello kommt zum ersten Mal vor.
      ihm: Die Sorgen hat Herr Lindner.
      Sorgen: Die Sorgen sind neu.
    [Es|cello] wurde [jeden Dienstag] abgegeben und abends wieder abgeholt.
      Es: Abgegeben wird das Cello.
      Dienstag: Der Tag wurde noch nicht erwähnt.

    [Er|lindner] weihte [Frau Demir|demir], [eine Schaffnerin|=demir], ein, und [sie|beide<lindner+demir] öffneten [den Kasten|kasten].
      Er: Wer Hilfe sucht, ist Herr Lindner.
      Demir: Frau Demir tritt hier neu auf.
      Schaffnerin: Zwischen Kommas sagt das, was Frau Demir ist.
      sie: Zwei öffnen den Kasten, Herr Lindner und Frau Demir. Wähle beide.
      Kasten: Der Kasten ist nicht das Cello selbst. Er ist neu.
    [Es|-] roch darin nach [Gras].
      Es: „Es roch“ ist wie „es regnete“. „Es“ steht für nichts.
      Gras: Das Gras ist eine neue Spur.
    [Sie|demir] fand [eine Trillerpfeife] und lächelte.
      Sie: „Fand“ ist Einzahl, also nur Frau Demir.
      Trillerpfeife: Die Pfeife ist neu.

    [Es|-] wurde dunkel, da kam [ein Mädchen|lotte] herein.
      Es: Nichts Bestimmtes wurde dunkel. „Es“ steht für nichts.
      Mädchen: Das Mädchen ist neu.
    [Es|lotte] hatte [schmutzige Knie] und wollte [[sein|lotte] Instrument|cello].
      Es: Diesmal ist „es“ das Mädchen.
      Knie: Die Knie sind neu.
      Instrument: Der ganze Ausdruck meint das Cello.
      sein: „Sein“ passt zu „das Mädchen“. Dem Mädchen gehört das Cello.
    „[Du|lotte] bist [Torhüterin|=lotte]“, sagte [die Schaffnerin|demir].
      Du: Frau Demir spricht das Mädchen an.
      Torhüterin: Das sagt, was das Mädchen ist.
      Schaffnerin: Hier beschreibt das niemanden. Es ist Frau Demir selbst.
    „Und [[deine|lotte] Eltern|eltern] glauben, dass [du|lotte] übst.“
      Eltern: Die Eltern kommen zum ersten Mal vor.
      deine: Es sind die Eltern des Mädchens.
      du: Angesprochen ist wieder das Mädchen.

    „Verraten [Sie|demir] [mich|lotte]?“, fragte [sie|lotte].
      Sie: Das höfliche „Sie“ meint die Angesprochene, Frau Demir.
      mich: Jetzt spricht das Mädchen.
      sie: Das kleine „sie“ ist das Mädchen.
    „[Es|-] gibt [eine Lösung]“, sagte [Herr Lindner|lindner].
      Es: In „es gibt“ steht „es“ für nichts.
      Lösung: Die Lösung ist neu.
      Lindner: Das ist der Leiter des Fundbüros.
    Seitdem geht [er|lindner] in [die Cellostunde], und [der Lehrer|lehrer] ist [ein glücklicher Mann|=lehrer].
      er: Zum Unterricht geht jetzt Herr Lindner.
      Cellostunde: Die Stunde kam noch nicht vor.
      Lehrer: Auch der Lehrer ist neu.
      Mann: Das sagt, was der Lehrer ist.
- title: Das Lebkuchenrathaus
  genre: Weihnachtskrimi
  use: check
  text: |
    [Konditor Vogel|vogel] hatte [ein Rathaus aus [Lebkuchen]|haus] gebaut.
    [Es|haus] stand in [[seinem|vogel] Schaufenster] und war [[sein|vogel] Meisterwerk|=haus].
    Doch [jede Nacht] veränderte [es|haus] sich.
    Erst fehlte [die Treppe|treppe], dann lag dort [eine Waffel|waffel].

    [Er|vogel] weckte [[seine|vogel] Frau|frau], und [sie|paar<vogel+frau] krochen unter [den Ladentisch].
    [Es|-] schlug gerade elf.
    Da rollte [Greta|greta], [[ihre|paar] Tochter|=greta], in [[ihrem|greta] Rollstuhl] herein.
    [Das Mädchen|greta] hatte [ein Lineal|lineal] und legte [es|lineal] an [die Waffel|waffel].
    „[Sie|waffel] ist noch zu steil“, murmelte [es|greta].

    „Warum zerstörst [du|greta] [[mein|vogel] Rathaus|haus]?“, fragte [der Konditor|vogel].
    „[Ich|greta] verbessere [es|haus].
    [Die Waffel|waffel] ist [eine Rampe|=waffel].
    Vor [dem echten Rathaus|echt] gibt [es|-] [keine].“

    [[Ihre|greta] Eltern|paar] sahen sich an.
    Morgens malten [sie|paar] [ein großes Schild|schild] und stellten [es|schild] daneben.
    [Die Bürgermeisterin|bm] las [es|schild] zweimal.
    „[Sie|vogel] sind [ein Erpresser|=vogel]“, sagte [sie|bm] zu [Herrn Vogel|vogel].

    [Es|-] taute kaum, da bekam [das echte Rathaus|echt] [eine Rampe].
    [Greta|greta] hat nachgemessen.
