# Written and labelled by a language model.

language: en

lessons:
  DO: Small words like “she” and “it” point back at something. Pick it in the story to tie the thread.
  DN: Everything turns up for a first time. If the story has not mentioned it yet, it is new here.
  NR: In “it is raining” and “there was a knock”, the words “it” and “there” stand for nothing at all.
  PR: In “Bo is a baker” and “Bo, a baker”, the words “a baker” only say what Bo is. Pick the one described.
  PR_if_appositions_link: In “Bo is a baker”, the words “a baker” only say what Bo is. Pick the one described.
  several: Sometimes “they” or “we” means two people who came up separately. Choose Several, pick each of them, then choose Done.
  agree: Some clues show another player’s answer. If it means the right person or thing, agree, even if you would have picked another mention.
  disagree: Players make mistakes too. If an answer is wrong, disagree, and then give your own.

steps:
- title: Tie a thread
  instruction: “Nora” is lit up. Pick every other phrase that means Nora, then choose Next.
  text: |-
    [Nora|nora] woke early. [She|nora] listened, but [she|nora] heard only [the wind].
  hint: Who listened? Pick the phrases that mean Nora.
  hints:
    the wind: Nora hears the wind. She is not the wind.
  praise: Phrases on one thread share a colour and a number.
- title: One thread at a time
  instruction: Tie Omar’s thread. Then choose Next, and tie the thread of the phrase that lights up.
  text: |-
    [Omar|omar] baked [a pie|pie]. [He|omar] turned away, and [it|pie] vanished.
  hint: 'There are two threads here: Omar’s and the pie’s.'
  hints:
    He: It is Omar who turned away.
    it: It is the pie that vanished.
  praise: Next always takes you to the first loose phrase.
- title: Mend a mistake
  instruction: Someone tied “she” to Ben. Pick “Ida” to take up her thread, then pick “she” to move it there. Undo takes any move back.
  text: |-
    [Ben|ben] rang [Ida|ida], but [she|ida] never answered [him|ben].
  given: |-
    [Ben|ben] rang [Ida|ida], but [she|ben] never answered [him|ben].
  hint: Pick “Ida” to take up her thread, then pick “she”.
  hints:
    him: “him” is Ben, and is already on the right thread.
  praise: Back and the list of threads return you to earlier work too.
- title: Three more buttons
  instruction: For this “It”, choose “Refers to nothing”. Jo and Sam need only Next. For “a spy”, choose Describes and pick Jo. For “They”, choose Several and pick both.
  text: |-
    [It|-] snowed. [Jo|jo], [a spy|=jo], met [Sam|sam]. [They|<jo+sam] whispered.
  hint: 'Jo and Sam stand alone so far: choose Next to move on.'
  hints:
    It: Ask “what snowed?” There is no answer, so choose “Refers to nothing”.
    a spy: “a spy” says what Jo is. When it lights up, choose Describes and pick Jo.
    They: “They” is two people at once. When it lights up, choose Several and pick Jo and Sam.
  praise: You will need these three only now and then.
- title: Met before?
  instruction: 'A passage may begin in mid-story. Tie “He” to someone in the paler, earlier text: pick him there, or beside “Met before?”.'
  earlier: |-
    [Felix|felix] hid [the map|map] from [Greta].
  text: |-
    [He|felix] never found [it|map] again.
  hint: Both phrases carry on from the earlier text.
  hints:
    He: “He” is Felix. Pick Felix, then choose Next.
    it: “it” is the map.
  praise: Now for some detective work.
- title: Owners, and phrases within phrases
  instruction: Words like “I”, “my” and “her” mean a person, even inside a longer phrase. The longer phrase means something else.
  text: |-
    “[I|vera] have lost [[my|vera] ring|ring],” said [Vera|vera]. [[Her|vera] brother] was wearing [it|ring].
  hint: 'Ask of each frame: is this Vera, or something that is hers?'
  hints:
    my: 'The small frame, “my”, is the speaker: Vera.'
    my ring: The large frame is the ring. Only the “my” inside it is Vera.
    Vera: Vera is the one who says “I”.
    Her: Whose brother? Vera’s. The small frame is Vera.
    Her brother: The brother is someone else. Only the “Her” inside is Vera.
    it: What was he wearing? The ring.
  praise: An owner and what they own never share a thread.
- title: Lookalikes and loners
  instruction: The same words can mean different things, and many things come up only once. Tie the first key’s thread. Then, beside “Jump to”, choose “the safe”. Whatever you jump past stands alone.
  text: |-
    [A key|first] lay under [the mat], and [a key] hung on [a nail] by [the door]. Only [the hidden key|first] fitted [the safe|safe], and [it|safe] was empty.
  hint: This comes up only once, so it stands alone.
  hints:
    A key: Which key was hidden? The one under the mat.
    a key: The words match, but this is a second key, on a nail.
    the hidden key: The hidden key is the one that lay under the mat.
    the safe: The safe comes up again, as “it”.
    it: What was empty? The safe.
  praise: A phrase that stands alone needs no move of its own.
- title: In one go
  instruction: When every “she” means the same person, one button ties them all. Look beside “In one go”. But read first, because each “it” here is a different thing.
  text: |-
    [Mabel|mabel] found [a glove|glove], and [she|mabel] sniffed [it|glove]. Then [she|mabel] found [a bell|bell], and [she|mabel] rang [it|bell]. In came [Hobbs|hobbs], [the butler|=hobbs], and [she|mabel] arrested [him|hobbs].
  hint: There are four threads, for Mabel, the glove, the bell and Hobbs.
  hints:
    she: Every “she” is Mabel.
    it#1: She sniffed the glove.
    it#2: She rang the bell.
    the butler: “the butler” says what Hobbs is. When it lights up, “In one go” offers to say so.
    him: She arrested Hobbs.
  praise: That is every control.
- title: Animals, things, times and places
  instruction: Threads are not only for people. Use whichever buttons you like.
  text: |-
    On [Friday|day] [a goat|goat] got into [the library|place] through [a window]. [The animal|goat] ate [an atlas] and [two poems], and then [it|goat] slept in [the building|place]. [Mr Okafor|okafor] found [it|goat] late [that day|day]. [He|okafor] sighed, and [he|okafor] gave [it|goat] [a library card].
  hint: The day, the goat, the library and Mr Okafor each have a thread. The rest stand alone.
  hints:
    The animal: The animal is the goat.
    it: Every “it” here is the goat.
    that day: Which day? Friday.
    the building: The building is the library.
  praise: One passage without hints, and the game is yours.

screening:
- title: The Borrowed Bicycle
  text: |-
    On [Monday|day] [Edith|edith] left [[her|edith] bicycle|bike] outside [the bakery|shop]. When [she|edith] came out of [the shop|shop] with [a loaf], [it|bike] was gone. [A boy|boy] waved from [the bridge]. “[I|boy] only borrowed [it|bike],” [he|boy] called. “[[My|boy] dog|dog] ran off after [a van], and [I|boy] had to catch [the rascal|dog].” [Edith|edith] forgave [him|boy] [that same day|day], and bought [the dog|dog] [a bun].
- title: The Parrot’s Secret
  text: |-
    [Hugo|hugo] kept [a parrot|bird] in [the attic|room]. On [Sunday|day] [[his|hugo] niece|niece] climbed up to [that dusty room|room] with [a letter|letter]. [She|niece] read [it|letter] aloud, and [the bird|bird] learned [every word]. “[You|niece] have ruined [[my|hugo] surprise],” [Hugo|hugo] told [her|niece] later [that day|day]. [He|hugo] burned [the letter|letter] in [the stove], but [the parrot|bird] never shut [[its|bird] beak].
- title: Two Umbrellas
  text: |-
    [Rosa|rosa] took [a green umbrella|green] to [the station|place], and [a stranger|man] brought [a black umbrella|black]. [He|man] left [the place|place] with [the green one|green]. [She|rosa] opened [the black one|black] under [a lamp], and [a ticket|ticket] fell out of [it|black]. [The ticket|ticket] bore [[his|man] address], so [Rosa|rosa] wrote [a postcard] to [the man|man]. “[I|rosa] have [[your|man] umbrella|black],” [she|rosa] began.

guidelines:
- title: One thread for each person or thing
  rule: Tie phrases together when they mean the very same one, whatever their words.
  example: |-
    [Dr Vale|a] knocked. [The doctor|a] knew [she|a] was late.
- title: Speakers and listeners
  rule: “I” is whoever speaks, and “you” is whoever is spoken to.
  example: |-
    “[I|a] saw [you|b],” [Kit|a] told [Lee|b].
- title: Owners
  rule: “My”, “his” and “their” mean the owner. The larger frame means what is owned.
  example: |-
    [Ada|a] wound [[her|a] watch|b], and [it|b] ticked.
- title: Lookalikes
  rule: The same words may mean two different things. A part is not its whole, either.
  example: |-
    [A cab] left as [a cab] arrived.
- title: Animals, things, times and places
  rule: They have threads just as people do.
  example: |-
    In [May|a] [Rome|b] bloomed. [The city|b] loves [that month|a].
- title: Loners
  rule: Many things come up only once. They need no thread, so jump past them.
  example: |-
    [A moth] circled [the lamp].
- title: Refers to nothing
  rule: Some phrases point at nothing at all. Ask “what?” and there is no answer.
  example: |-
    [It|-] was raining.
- title: Describes
  rule: A phrase that only says what someone or something is stays off their thread.
  example: |-
    [Max|a] is [a locksmith|=a].
- title: Several
  rule: A phrase for several who were mentioned apart gets its own thread. Pick its members.
  example: |-
    [Pia|a] found [Tom|b], and [they|<a+b] ran.
- title: Earlier in the story
  rule: A passage may begin in the middle of a story. If a thread continues someone or something from before, pick them from the cast.

stories:
- title: The Last Pages
  genre: library mystery
  use: training
  text: |
    [Imogen Shah|imogen] was [a librarian|=imogen], and [she|imogen] was furious.
      Shah: These are the first words of the story, so Imogen is new.
      librarian: This says what Imogen is. It does not add another person.
      she: Imogen is the only person so far, so “she” is Imogen.
    [[Her|imogen] detective novels|novels] went out whole, but [they|novels] came home without [[their|novels] last pages|pages].
      novels: The whole phrase means the books, which have not come up before.
      Her: The novels are in Imogen’s care, so “her” is Imogen.
      they: What comes home is what went out: the detective novels.
      pages: The whole phrase means the pages, not the books, and the pages are new.
      their: The pages belong to the detective novels.

    “[It|-] is cruel to tease [people],” said [Tom|tom], [[her|imogen] assistant|=tom].
      It: What is cruel is “to tease people”. This “it” only fills a gap.
      people: People in general count too, and they have not been mentioned before.
      Tom: Tom speaks here for the first time.
      assistant: The whole phrase, set beside his name, tells you what Tom is.
      her: Tom is Imogen’s assistant, so “her” is Imogen.
    [He|tom] was holding [a thick green book|book], and [he|tom] had been crying.
      He: The man who has just spoken is Tom.
      book: This one book is picked out here for the first time.
      he: The one who has been crying is still Tom.
    “[I|tom] shall never know whether [the butler] hanged.”
      I: Tom is speaking, so “I” is Tom.
      butler: It says “the”, but no butler has come up before.

    [Imogen|imogen] took [the book|book] from [him|tom] and shook [it|book].
      Imogen: This is Imogen Shah, by her first name.
      book: This is the thick green book that Tom was holding.
      him: She takes it from Tom.
      it: She shakes the book she has just taken.
    [A card|card] fell out.
      card: No card has been mentioned until it falls out.
    [There|-] was [an address] on [it|card], in [violet ink].
      There: “There was” only announces something. It is not a place.
      address: “There was” brings in an address we have not heard of.
      it: The address is written on the card that fell out.
      ink: The ink is mentioned here for the first time.

    [It|-] was raining, so [Tom|tom] fetched [[his|tom] tandem] for [Imogen|imogen] and [they|<tom+imogen] pedalled off.
      It: “It was raining” is about the weather. This “it” stands for nothing.
      Tom: This is Tom, the assistant.
      tandem: We know Tom, but his tandem is new.
      his: The tandem belongs to Tom.
      Imogen: This is Imogen, the librarian.
      they: A tandem takes two, Tom and Imogen, so pick both.
    [A muddy lane] ended at [a house|house].
      lane: The lane is new to the story.
      house: No house has been mentioned until now.
    [It|house] was [a crooked little place|=house].
      It: The crooked little place is the house.
      place: This says what the house is like. It is not a second building.
    [[Its|house] door] stood open.
      door: We have heard of the house, but not of its door.
      Its: The door belongs to the house.
    Inside sat [Mrs Abara|abara], [a tiny widow|=abara], behind [an enormous teapot|teapot].
      Abara: Mrs Abara is named here for the first time.
      widow: Between commas after her name, this tells you what Mrs Abara is.
      teapot: The teapot has not appeared before.

    “[You|tom] must be [a reader|=tom],” [she|abara] told [Tom|tom].
      You: She is talking to Tom, so “you” is Tom.
      reader: This says what she takes Tom to be.
      she: The one welcoming her visitors is Mrs Abara.
      Tom: This is the same Tom who rode the tandem.
    “[I|abara] have [the missing pages|pages] here, and [I|abara] read [them|pages] aloud.
      I: Mrs Abara is speaking, so “I” is Mrs Abara.
      pages: These are the last pages that were taken from the novels.
      I: The one who reads aloud is still the speaker, Mrs Abara.
      them: What she reads aloud is the missing pages.
    [It|-] is so hard to get [visitors] otherwise.”
      It: What is hard is “to get visitors”. This “it” only holds the place.
      visitors: This means visitors in general, who have not been mentioned before.

    [Imogen|imogen] had prepared [a stern speech|speech].
      Imogen: This is Imogen Shah again.
      speech: This is the first we hear of her speech.
    [It|speech] was [a good one|=speech].
      It: This “it” does stand for something: the stern speech.
      one: “A good one” says what the speech is like.
    But [she|imogen] saw [[the widow|abara]’s cups|cups], and [they|cups] were all dusty.
      she: The one who came to scold, and now notices things, is Imogen.
      cups: The whole phrase means the cups, and they are new.
      widow: “The widow” is Mrs Abara, in other words.
      they: The dusty things are the cups.
    [Imogen|imogen] sat down beside [Mrs Abara|abara], and [they|<imogen+abara] shook on [a bargain].
      Imogen: This is Imogen, who has thought better of her speech.
      Abara: This is the widow with the teapot.
      they: Two people shake hands, Imogen and Mrs Abara, so pick both.
      bargain: The bargain is struck, and mentioned, for the first time.

    [The pages|pages] have been glued back.
      pages: These are the last pages that went missing.
    [There|-] is [a reading club|club] now, and [Mrs Abara|abara] is [[its|club] president|=abara].
      There: “There is” only announces the club. It points to no place.
      club: The club is new to the story, and to the town.
      Abara: This is the same Mrs Abara who took the pages.
      president: The whole phrase says what Mrs Abara is now.
      its: She is president of the reading club.
    [She|abara] still lets slip [the murderers].
      She: The one who cannot resist telling is Mrs Abara.
      murderers: The murderers in the club’s books have not come up before.
- title: The Ghost Plays Black
  genre: seaside mystery
  use: check
  text: |
    [Magnus Holt|magnus], [a lighthouse keeper|=magnus], lived alone on [a small wet rock|rock].
      Holt: The story opens with him, so Magnus is new.
      keeper: Between commas after his name, this tells you what Magnus is.
      rock: The rock is mentioned here for the first time.
    [He|magnus] kept [a chessboard|board] in [[his|magnus] kitchen|kitchen].
      He: Magnus is the only person so far.
      chessboard: No chessboard has come up before.
      kitchen: The whole phrase means the room, and the room is new.
      his: The kitchen is Magnus’s.
    Whenever [he|magnus] moved [the white pieces] and went to sleep, [the black pieces|black] answered.
      he: The one who moves and sleeps is Magnus.
      pieces: The board was mentioned, but the white pieces were not.
      pieces: These are different pieces from the white ones, so they are new.
    [They|black] were winning.
      They: The ones that answer, and win, are the black pieces.

    [He|magnus] wrote to [Dr Lucia Reyes|lucia].
      He: The worried letter writer is Magnus.
      Reyes: Dr Reyes enters the story here.
    [She|lucia] was [a ghost hunter|=lucia], though [she|lucia] had always been disappointed.
      She: “She” is Dr Reyes, who has just been named.
      hunter: This tells you what Dr Reyes is.
      she: The disappointed one is still Dr Reyes.
    [It|-] was sleeting when [[her|lucia] boat] reached [the rock|rock].
      It: “It was sleeting” is about the weather. This “it” stands for nothing.
      boat: We know Dr Reyes, but her boat is new.
      her: The boat is bringing Dr Reyes.
      rock: This is the small wet rock where Magnus lives.
    [Magnus|magnus] helped [her|lucia] ashore, and [they|<magnus+lucia] ran indoors.
      Magnus: This is Magnus Holt, by his first name.
      her: He helps his visitor, Dr Reyes.
      they: Two people run, Magnus and Dr Reyes, so pick both.

    [There|-] was [a thumbprint|print] on [the board|board].
      There: “There was” only announces the thumbprint. It is not a place.
      thumbprint: The thumbprint is a new clue.
      board: “The board” is the chessboard in the kitchen.
    [It|print] was [a small one|=print], and [it|print] smelled of [strawberry jam].
      It: This “it” does stand for something: the thumbprint.
      one: “A small one” says what the thumbprint is like.
      it: The thing that smells is still the thumbprint.
      jam: Jam has not been mentioned before.

    “[I|magnus] only eat [[*herring] and [dry biscuits]],” said [Magnus|magnus].
      I: Magnus is speaking, so “I” is Magnus.
      herring: The two foods together make one bigger phrase, and it is new too.
      herring: Herring has not come up before.
      biscuits: The biscuits are mentioned here for the first time.
      Magnus: This is Magnus, the lighthouse keeper.
    “[The ferryman|ferryman] leaves [[my|magnus] post] while [I|magnus] am asleep.”
      ferryman: It says “the”, but we have not heard of the ferryman before.
      post: We know Magnus, but his post has not been mentioned.
      my: The post is for the speaker, Magnus.
      I: The sleeper is the speaker, Magnus.

    “[It|-] is unusual for [ghosts] to be sticky,” said [Dr Reyes|lucia].
      It: What is unusual is “for ghosts to be sticky”. This “it” only fills a gap.
      ghosts: This means ghosts in general. So far we have only had a ghost hunter.
      Reyes: This is Dr Lucia Reyes, the visitor.
    [She|lucia] hid in [a cupboard|cupboard] and waited.
      She: The one who hides is Dr Reyes.
      cupboard: The cupboard is new to the story.

    [It|-] was getting light when [the ferryman|ferryman] came in with [a lantern].
      It: Nothing in particular was getting light. This is like “it was raining”.
      ferryman: This is the ferryman Magnus spoke of.
      lantern: No lantern has been mentioned before.
    Behind [him|ferryman] came [Pip|pip], [[his|ferryman] daughter|=pip], eating [a sandwich|sandwich].
      him: Pip walks in behind the ferryman.
      Pip: Pip appears here for the first time.
      daughter: The whole phrase, set beside her name, tells you who Pip is.
      his: She is the ferryman’s daughter.
      sandwich: The sandwich is new, though you may guess what is in it.
    [The girl|pip] glanced at [the board|board], sighed, and pushed [a bishop].
      girl: “The girl” is Pip, in other words.
      board: This is the same chessboard.
      bishop: This one piece is picked out here for the first time.
    Then [she|pip] took [[her|pip] father|ferryman] by [the sleeve], and [they|<pip+ferryman] tiptoed out.
      she: The one who has just made her move is Pip.
      father: The whole phrase means the ferryman, whom we have met.
      her: He is Pip’s father, so “her” is Pip.
      sleeve: His sleeve has not been mentioned before.
      they: Two people tiptoe out, Pip and the ferryman, so pick both.

    [Dr Reyes|lucia] climbed out of [the cupboard|cupboard] and woke [Magnus|magnus].
      Reyes: This is the ghost hunter again.
      cupboard: This is the cupboard she hid in.
      Magnus: This is Magnus, who slept through it all.
    “[Pip|pip] is [a genius|=pip],” [she|lucia] said, “and [you|magnus] are [a lost cause|=magnus].
      Pip: This is the ferryman’s daughter.
      genius: This says what Pip is.
      she: The speaker is Dr Reyes, not Pip.
      you: She is talking to Magnus, so “you” is Magnus.
      cause: This is what she says Magnus is, as a chess player.
    [It|-] would be wise to resign.”
      It: What would be wise is “to resign”. This “it” only holds the place.
- title: The Marrow Vanishes
  genre: village mystery
  use: training
  text: |
    [Sergeant Okoro|okoro] was eating [[her|okoro] breakfast] when [Albert Crumb|albert] burst in.
      Okoro: The story opens with her, so Sergeant Okoro is new.
      breakfast: The whole phrase means the breakfast, which is new.
      her: The breakfast is Sergeant Okoro’s own.
      Crumb: Albert bursts into the story here.
    [He|albert] was [a gardener|=albert], and [he|albert] was wearing [one boot].
      He: The man who has just burst in is Albert.
      gardener: This tells you what Albert is.
      he: The one in a single boot is still Albert.
      boot: No boot has been mentioned before.

    “[[My|albert] marrow|marrow] has been stolen!” [he|albert] cried.
      marrow: The whole phrase means the vegetable, and this is the first we hear of it.
      My: Albert is speaking, so “my” points to Albert.
      he: The one crying out is Albert.
    “[It|marrow] is [a giant|=marrow].
      It: He is talking about his marrow.
      giant: This says what the marrow is like. No real giant has arrived.
    [It|marrow] was going to win [the silver cup|cup], and then [the judges|judges] were going to slice [it|marrow] up.”
      It: The thing that was going to win is the marrow.
      cup: It says “the”, but the cup has not come up before.
      judges: The judges are mentioned here for the first time.
      it: Judges slice marrows, not silver cups.

    [The sergeant|okoro] followed [him|albert] outside, and [they|<okoro+albert] hurried to [[his|albert] garden|garden].
      sergeant: “The sergeant” is Sergeant Okoro.
      him: She follows Albert.
      they: Two people hurry, the sergeant and Albert, so pick both.
      garden: We know Albert, but his garden is new.
      his: The garden is Albert’s.
    [It|-] had rained heavily.
      It: “It had rained” is about the weather. This “it” stands for nothing.
    [There|-] was [a deep dent] in [the mud|mud], and [there|-] were [four thin wheel tracks|tracks].
      There: “There was” only announces the dent.
      dent: The dent is seen here for the first time.
      mud: Rain was mentioned, but the mud was not.
      there: “There were” only announces the tracks. It is not a place.
      tracks: The tracks are a new clue.

    “Arrest [Violet Pym|violet],” said [Albert|albert].
      Pym: Violet has not been mentioned before.
      Albert: This is Albert Crumb, the gardener.
    “[She|violet] is [a jealous woman|=violet].”
      She: He is talking about Violet Pym.
      woman: This is what Albert says Violet is. It is not a second woman.

    [Violet|violet], [[his|albert] neighbour|=violet], rose from behind [a hedge].
      Violet: This is Violet Pym, whom Albert has just accused.
      neighbour: The whole phrase, set beside her name, tells you what Violet is.
      his: She is Albert’s neighbour.
      hedge: The hedge is new to the story.
    [She|violet] glared at [Albert|albert], and then [they|<violet+albert] both turned pink.
      She: The one who has just popped up is Violet.
      Albert: This is the same Albert who accused her.
      they: “Both” means Violet and Albert, so pick the two of them.
    “[I|violet] was asleep,” [she|violet] said, “until [a lullaby] woke [me|violet].”
      I: Violet is speaking, so “I” is Violet.
      she: The one defending herself is Violet.
      lullaby: The lullaby is a new clue.
      me: Violet is still speaking, so “me” is Violet.

    [It|-] was easy to follow [the tracks|tracks].
      It: What was easy is “to follow the tracks”. This “it” only fills a gap.
      tracks: These are the four thin wheel tracks.
    [They|tracks] led to [[Albert|albert]’s own shed|shed].
      They: What leads somewhere is the tracks.
      shed: The whole phrase means the shed, which has not come up before.
      Albert: The shed’s owner is Albert, whom we know.
    Outside [it|shed], stuck fast, stood [a second boot].
      it: The boot stands outside the shed.
      boot: This is not the boot he is wearing. It is the other one, and it is new.
    Inside [it|shed] stood [a pram], and [the marrow|marrow] lay under [a knitted blanket].
      it: A pram would not fit in a boot. This is the shed again.
      pram: We have seen its tracks, but the pram itself is new.
      marrow: This is the marrow that Albert said was stolen.
      blanket: The blanket appears here for the first time.

    “[I|albert] raised [it|marrow] from [a seed],” [Albert|albert] mumbled.
      I: Albert is speaking, so “I” is Albert.
      it: What he raised is the marrow.
      seed: The seed has not been mentioned before.
      Albert: This is Albert Crumb, owning up.
    “[Those judges|judges] are [butchers|=judges].”
      judges: These are the judges who were going to slice the marrow.
      butchers: This is what he calls the judges. No other people are meant.

    [Sergeant Okoro|okoro] closed [[her|okoro] notebook].
      Okoro: This is the sergeant from the start of the story.
      notebook: We know the sergeant, but her notebook is new.
      her: The notebook is Sergeant Okoro’s.
    [It|-] seemed best to blame [slugs].
      It: What seemed best is “to blame slugs”. This “it” only holds the place.
      slugs: Slugs in general count as something too, and they are new here.
    [Violet|violet] won [the cup|cup], and [she|violet] is now [[the marrow|marrow]’s godmother|=violet].
      Violet: This is Violet Pym, the neighbour.
      cup: This is the silver cup that the marrow was going to win.
      she: The winner, Violet, is still the subject.
      godmother: The whole phrase says what Violet is now.
      marrow: This is Albert’s marrow, safe and unsliced.
- title: One Waiter Too Many
  genre: railway mystery
  use: check
  text: |
    [It|-] was hailing when [the night train|train] left [Trieste].
      It: “It was hailing” is about the weather. This “it” stands for nothing.
      train: It says “the”, but this is the first we hear of the train.
      Trieste: The city is named here for the first time.
    [Inspector Varga|varga] was aboard with [a prisoner|felix].
      Varga: The inspector enters the story here.
      prisoner: The prisoner is someone else, and he is new too.
    [The prisoner|felix] was [a famous swindler|=felix], and [he|felix] had [lovely manners].
      prisoner: This is the prisoner from the sentence before.
      swindler: This tells you what the prisoner is.
      he: The man being described is still the prisoner.
      manners: His manners have not been mentioned before.

    [The train|train] entered [a tunnel|tunnel].
      train: This is the night train again.
      tunnel: No tunnel has come up before.
    When [it|train] came out, [the inspector|varga] was handcuffed to [a cello|cello].
      it: What comes out of the tunnel is the train.
      inspector: “The inspector” is Inspector Varga.
      cello: The cello is a surprise to everyone, and new to the story.

    [He|varga] dragged [the instrument|cello] to [the dining car|car].
      He: The man in handcuffs is Inspector Varga.
      instrument: “The instrument” is the cello, in other words.
      car: The dining car is part of the train, but a part is not the whole. It is new.
    [Miss Adeyemi|miss], [a retired teacher|=miss], was watching [[her|miss] soup|soup].
      Adeyemi: Miss Adeyemi appears here for the first time.
      teacher: Between commas after her name, this tells you what Miss Adeyemi is.
      soup: The whole phrase means the soup, which is new.
      her: The soup is Miss Adeyemi’s.

    “[[My|varga] prisoner|felix] has vanished,” [he|varga] told [her|miss].
      prisoner: The whole phrase means the swindler who was with him.
      My: The inspector is speaking, so “my” points to him.
      he: The one who has lost a prisoner is Inspector Varga.
      her: He is telling Miss Adeyemi.
    “[It|-] is impossible to jump off, and [I|varga] have questioned [the passengers|passengers].
      It: What is impossible is “to jump off”. This “it” only fills a gap.
      I: The inspector is still speaking.
      passengers: The passengers, as a crowd, have not been mentioned before.
    [They|passengers] are all [dentists|=passengers].”
      They: He means the passengers he has questioned.
      dentists: This says what the passengers are. It adds no new people.

    “Sit with [me|miss],” said [Miss Adeyemi|miss].
      me: Miss Adeyemi is speaking, so “me” is Miss Adeyemi.
      Adeyemi: This is the retired teacher with the soup.
    [He|varga] sat down opposite [her|miss], and [they|<varga+miss] both studied [the soup|soup].
      He: The one she invited is Inspector Varga.
      her: He sits opposite Miss Adeyemi.
      they: “Both” means the inspector and Miss Adeyemi, so pick the two of them.
      soup: This is the soup she was watching.
    “[I|miss] have used [this railway|railway] since [[my|miss] childhood],” [she|miss] said.
      I: Miss Adeyemi is speaking, so “I” is Miss Adeyemi.
      railway: The railway runs the train but is not the train. It is new.
      childhood: A stretch of time counts too, and her childhood is new.
      my: The childhood is the speaker’s, Miss Adeyemi’s.
      she: The speaker is Miss Adeyemi.
    “[[Its|railway] waiters|waiters] are [brutes|=waiters].
      waiters: The whole phrase means the waiters, who have not come up before.
      Its: The waiters work for the railway.
      brutes: This is what she says the waiters are.
    Yet [this soup|soup] is hot, and [there|-] is [a rose] beside [it|soup].”
      soup: This is the same soup they have been studying.
      there: “There is” only announces the rose. It is not a place.
      rose: The rose is a new clue.
      it: The rose lies beside the soup.

    [The inspector|varga] coughed, as loudly as [he|varga] could.
      inspector: This is Inspector Varga, trying an experiment.
      he: The one coughing is the inspector.

    “Allow [me|felix],” said [the swindler|felix], gliding up in [a stolen apron] with [a lozenge].
      me: The speaker is the swindler, the prisoner who vanished.
      swindler: This is the missing prisoner, who was called a famous swindler.
      apron: The apron appears here for the first time.
      lozenge: No lozenge has been mentioned before.
    Then [he|felix] shut [[his|felix] eyes].
      he: The one who has just given himself away is the swindler.
      eyes: We know the man, but his eyes have not been mentioned.
      his: The swindler shuts his own eyes.
    “[[My|felix] mother|mother] was [a duchess|=mother],” [he|felix] sighed.
      mother: The whole phrase means his mother, who is new to the story.
      My: The swindler is speaking, so “my” points to him.
      duchess: This says what his mother was.
      he: The one sighing is the swindler.
    “[She|mother] ruined [me|felix].”
      She: He is talking about his mother.
      me: The one ruined by good manners is the speaker, the swindler.

    [Varga|varga] unlocked [the cello|cello] and cuffed [the swindler|felix], and [they|<varga+felix] marched out together.
      Varga: This is the inspector, by his surname.
      cello: This is the cello he has been dragging about.
      swindler: This is the prisoner, caught again.
      they: Two men march out, Varga and the swindler, so pick both.
    [It|-] seemed to [Miss Adeyemi|miss] that [she|miss] might have waited until [dessert].
      It: Nothing in particular “seemed”. This “it” only gets the sentence started.
      Adeyemi: This is the teacher who solved the case.
      she: Miss Adeyemi is thinking about herself.
      dessert: Dessert has not come up before, and now it may never come.
- title: A Very Stern Snowman
  genre: school mystery
  use: training
  text: |
    [Miss Thorne|thorne] was [a headmistress|=thorne], and [she|thorne] had lost [a bronze bust|bust].
      Thorne: The story opens with her, so Miss Thorne is new.
      headmistress: This tells you what Miss Thorne is.
      she: Miss Thorne is the only person so far.
      bust: The bust is mentioned here for the first time.
    [It|bust] was [a hideous object|=bust], and [it|bust] had always scowled into [[her|thorne] study].
      It: This “it” does stand for something: the bronze bust.
      object: This says what the bust is like. There is no second object.
      it: The thing that scowled is still the bust.
      study: We know Miss Thorne, but her study is new.
      her: The study is Miss Thorne’s.

    “[It|-] is useless to search,” [she|thorne] said cheerfully.
      It: What is useless is “to search”. This “it” only fills a gap.
      she: The cheerful speaker is Miss Thorne.

    [Kofi|kofi], [a small pupil|=kofi], disagreed.
      Kofi: Kofi appears here for the first time.
      pupil: Between commas after his name, this tells you what Kofi is.
    [He|kofi] owned [a magnifying glass|glass] and was longing to use [it|glass].
      He: The boy who has just disagreed is Kofi.
      glass: The magnifying glass has not come up before.
      it: What he longs to use is the magnifying glass.
    [He|kofi] woke [[his|kofi] sister|bea], and [they|<kofi+bea] crept outside.
      He: This is still Kofi.
      sister: The whole phrase means the sister, and she is new.
      his: She is Kofi’s sister, so “his” is Kofi.
      they: Two children creep out, Kofi and his sister, so pick both.

    [It|-] had been snowing.
      It: “It had been snowing” is about the weather. This “it” stands for nothing.
    [There|-] were [twelve snowmen|snowmen] on [the playing field|field], and [they|snowmen] were all grinning.
      There: “There were” only announces the snowmen. It is not a place.
      snowmen: The snowmen are new to the story.
      field: It says “the”, but the field has not been mentioned before.
      they: The ones grinning are the twelve snowmen.
    But [there|-] was [another snowman|stern] behind [the bicycle shed], and [he|stern] looked disappointed.
      there: “There was” only announces something new.
      snowman: “Another” tells you that this is not one of the twelve. He is new.
      shed: The shed is mentioned here for the first time.
      he: The disappointed one is the snowman behind the shed.

    [[Kofi|kofi]’s sister|bea] threw [a snowball|ball] at [him|stern].
      sister: The whole phrase means the sister who crept out with Kofi.
      Kofi: This is Kofi, the boy with the magnifying glass.
      snowball: No snowball has come up before.
      him: Her target is the disappointed snowman.
    [It|ball] hit [[his|stern] nose], and [the snowman|stern] rang like [a gong].
      It: What hits the nose is the snowball.
      nose: We know the snowman, but his nose has not been mentioned.
      his: The nose belongs to the disappointed snowman.
      snowman: This is the snowman behind the shed.
      gong: The gong is only a comparison, but it is a thing, and it is new.

    “[This snowman|stern] is [a hiding place|=stern],” said [Kofi|kofi].
      snowman: This is the snowman that has just rung.
      place: This says what the snowman really is.
      Kofi: This is Kofi again.
    “And [[his|stern] scarf|scarf] has [a name tape|tape].”
      scarf: The whole phrase means the scarf, which is a new clue.
      his: The snowman is wearing the scarf.
      tape: The name tape is mentioned here for the first time.
    [He|kofi] read [it|tape] through [[his|kofi] glass|glass], and gulped.
      He: The one reading is Kofi.
      it: What he reads is the name tape.
      glass: The whole phrase means the magnifying glass from earlier.
      his: The glass is Kofi’s.

    “[That scarf|scarf] is [real cashmere|=scarf],” said [Miss Thorne|thorne], stepping from [the shadows], “and [I|thorne] want [it|scarf] back.”
      scarf: This is the scarf that the snowman is wearing.
      cashmere: This says what the scarf is.
      Thorne: This is the headmistress from the start of the story.
      shadows: The shadows have not been mentioned before.
      I: Miss Thorne is speaking, so “I” is Miss Thorne.
      it: What she wants back is her scarf.

    [Kofi|kofi] looked up at [her|thorne], and [they|<kofi+thorne] came to [an understanding].
      Kofi: This is the young detective again.
      her: He looks up at Miss Thorne.
      they: The two who strike a deal are Kofi and Miss Thorne, so pick both.
      understanding: Their understanding is mentioned here for the first time.
    [The bust|bust] is still officially missing.
      bust: This is the bronze bust that Miss Thorne said she had lost.
    [Kofi|kofi] is now [a prefect|=kofi], and [he|kofi] is excused [[*algebra] and [Latin]].
      Kofi: This is the same Kofi, risen in the world.
      prefect: This says what Kofi is now.
      he: The lucky one is Kofi.
      algebra: The two subjects together make one bigger phrase, and it is new too.
      algebra: Algebra has not come up before.
      Latin: Latin is mentioned here for the first time.
    [It|-] is best not to think about [the spring].
      It: What is best is “not to think about the spring”. This “it” only holds the place.
      spring: A season counts as something too, and the spring is new.
- title: The Thirteenth Chime
  genre: village mystery
  use: check
  text: |
    [It|-] was snowing when [Ada Finch|ada] reached [Little Wimble].
      It: “It was snowing” is just how we talk about the weather. This “it” stands for nothing.
      Finch: The story has only just begun, and this is our first sight of Ada.
      Wimble: The village is named here for the first time.
    [She|ada] was [a clockmaker|=ada], and [she|ada] disliked [surprises].
      She: Ada Finch is the only person we have met, so “she” is Ada.
      clockmaker: This tells you what Ada is. It does not bring in a second person.
      she: The one who dislikes surprises is still Ada.
      surprises: Surprises in general count as something too, and they have not come up before.
    [Mr Pell|pell], [the vicar|=pell], was waiting under [a large black umbrella].
      Pell: Mr Pell has not appeared before.
      vicar: Tucked between commas after his name, this tells you what Mr Pell is.
      umbrella: Nobody has mentioned an umbrella until now.

    “[[My|pell] clock|clock] has grown [an extra chime|chime],” [he|pell] whispered.
      clock: The whole phrase is about the clock, not its owner, and the clock is new.
      My: Mr Pell is speaking, so “my” points to him.
      chime: This is the first we hear of the extra chime.
      he: The man whispering is Mr Pell.
    “[I|pell] hear [it|chime] whenever [the clock|clock] has finished striking.
      I: Mr Pell is still speaking, so “I” is Mr Pell.
      it: What he hears after the striking is the extra chime.
      clock: This is the clock he has just called “my clock”.
    [It|-] is impossible to sleep, and [[my|pell] sermons] are suffering.”
      It: Try asking “what is impossible?” The answer is “to sleep”. This “it” only fills a gap.
      sermons: Mr Pell is known to us, but his sermons are new.
      my: The sermons belong to the speaker, Mr Pell.

    [Ada|ada] followed [him|pell] into [the tower|tower], and [they|<ada+pell] climbed [a narrow ladder].
      Ada: This is Ada Finch again, by her first name.
      him: Ada follows the man she has been listening to, Mr Pell.
      tower: It says “the”, but no tower has been mentioned before.
      they: Two people climb, Ada and Mr Pell, so pick both.
      ladder: The ladder appears here for the first time.
    [She|ada] counted [the cogs|cogs] and oiled [them|cogs].
      She: Of the two climbers, “she” can only be Ada.
      cogs: The cogs are part of the clock, but a part is not the whole. They are new.
      them: What she oils is the cogs she has just counted.
    [The clock|clock] was [a masterpiece|=clock].
      clock: This is the same clock that Mr Pell complained about.
      masterpiece: This says what the clock is. There is no second object.
    [It|clock] was also entirely innocent.
      It: This “it” does stand for something: the clock is what is innocent.

    Outside, [it|-] grew dark.
      it: Nothing in particular grew dark. This is like “it rained”.
    [The clock|clock] struck, and stopped, and then [the extra chime|chime] rang out.
      clock: There is only one clock in this story, and here it is again.
      chime: This is the extra chime that Mr Pell described.
    [It|chime] came from [a cottage|cottage], and [it|chime] ended in [a cough].
      It: What came from a cottage is the extra chime.
      cottage: No cottage has come up before.
      it: The thing that ends in a cough is the chime, not the cottage.
      cough: This is the first cough in the story.

    [The cottage|cottage] belonged to [Mrs Oakes|oakes], [a retired sea captain|=oakes].
      cottage: This is the cottage that the chime came from.
      Oakes: Mrs Oakes enters the story here.
      captain: Set right after her name, this tells you what Mrs Oakes is.
    [There|-] was [a parrot|parrot] on [[her|oakes] shoulder].
      There: “There was” only announces something. It does not point to a place.
      parrot: “There was” brings a brand-new parrot into the story.
      shoulder: We know Mrs Oakes, but her shoulder has not been mentioned.
      her: The shoulder belongs to Mrs Oakes.

    “[Nelson|parrot] is [a perfectionist|=parrot],” [she|oakes] said, stroking [the bird|parrot].
      Nelson: Nelson is the name of the parrot she is stroking.
      perfectionist: This tells you what Nelson is like.
      she: The one introducing her parrot is Mrs Oakes.
      bird: “The bird” is the parrot, in other words.
    “[He|parrot] likes to practise.”
      He: She is still talking about Nelson, the parrot.

    [Ada|ada] looked at [the parrot|parrot], and [they|<ada+parrot] blinked together.
      Ada: This is Ada Finch, the clockmaker.
      parrot: This is the parrot on Mrs Oakes’s shoulder.
      they: Two of them blink, Ada and the parrot, so pick both.
    [It|-] seemed unkind to spoil [the fun].
      It: What seemed unkind is “to spoil the fun”. This “it” only holds the place.
      fun: Fun counts as something too, and it has not been mentioned before.
    So [the clockmaker|ada] went back to [the tower|tower] and filed [one small tooth] off [a wheel].
      clockmaker: Here “the clockmaker” is another way of naming Ada.
      tower: She goes back to the tower she climbed earlier.
      tooth: This tooth has not been mentioned before.
      wheel: This one wheel is picked out here for the first time.
    Now [the clock|clock] stops early, [Nelson|parrot] finishes for [it|clock], and [Mr Pell|pell] sleeps beautifully.
      clock: It is the same clock, slightly altered.
      Nelson: Nelson is the parrot we met at the cottage.
      it: Nelson finishes the striking for the clock.
      Pell: This is the vicar from the start of the story.
