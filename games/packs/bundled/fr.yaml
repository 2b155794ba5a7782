# Written and labelled by a language model. No native speaker has checked it.

language: fr

lessons:
  DO: De petits mots comme « elle », « les », « son », « y » ou « en » renvoient à quelque chose. Choisissez-le dans l’histoire pour nouer le fil.
  DN: Tout apparaît une première fois. Si l’histoire n’en a pas encore parlé, c’est nouveau ici.
  NR: Dans « il pleut », « il faut » et « il y a », les mots « il » et « y » ne désignent rien du tout.
  PR: Dans « Léo est un voleur » et « Léo, un voleur », les mots « un voleur » disent seulement ce qu’est Léo. Choisissez celui qu’ils décrivent.
  PR_if_appositions_link: Dans « Léo est un voleur », les mots « un voleur » disent seulement ce qu’est Léo. Choisissez celui qu’ils décrivent.
  several: Parfois « ils » ou « nous » réunit deux personnes apparues séparément. Appuyez sur « Plusieurs », choisissez chacune, puis « Terminé ».
  agree: Certains indices montrent la réponse d’un autre joueur. Si elle désigne la bonne personne ou la bonne chose, dites « D’accord », même si vous auriez choisi une autre mention.
  disagree: Les autres se trompent aussi. Si une réponse est fausse, dites « Pas d’accord », puis donnez la vôtre.

steps:
- title: Nouer un fil
  instruction: « Jeanne » est allumée. Choisissez tous les autres mots qui désignent Jeanne, puis « Suivant ».
  text: |-
    [Jeanne|j] sortit. [Elle|j] courait, car [une oie] [la|j] suivait.
  hint: Qui courait ? Qui était suivie ? Choisissez les mots qui désignent Jeanne.
  hints:
    une oie: L’oie suit Jeanne. Elle n’est pas Jeanne.
  praise: Les expressions d’un même fil ont la même couleur et le même numéro.
- title: Un fil à la fois
  instruction: Nouez le fil de Karim. Appuyez ensuite sur « Suivant », et nouez le fil de l’expression qui s’allume.
  text: |-
    [Karim|k] fit [une tarte|t]. [Il|k] se retourna : [elle|t] avait disparu.
  hint: 'Il y a deux fils : celui de Karim et celui de la tarte.'
  hints:
    Il: C’est Karim qui se retourne.
    elle: C’est la tarte qui a disparu.
  praise: « Suivant » mène toujours à la première expression libre.
- title: Réparer une erreur
  instruction: Quelqu’un a noué « elle » à Paul. Choisissez « Irène » pour prendre son fil, puis « elle » pour l’y mettre. « Annuler » défait n’importe quel coup.
  text: |-
    [Paul|p] appela [Irène|i], mais [elle|i] ne [lui|p] répondit pas.
  given: |-
    [Paul|p] appela [Irène|i], mais [elle|p] ne [lui|p] répondit pas.
  hint: Choisissez « Irène » pour prendre son fil, puis « elle ».
  hints:
    lui: « lui » est Paul, et il est déjà sur le bon fil.
  praise: « Retour » et la liste des fils ramènent aussi au travail déjà fait.
- title: Trois boutons de plus
  instruction: Pour ce « Il », choisissez « Ne désigne rien ». Pour Zoé et Luc, « Suivant » suffit. Pour « une espionne », choisissez « Décrit », puis Zoé. Pour « Ils », choisissez « Plusieurs », puis les deux.
  text: |-
    [Il|-] neigeait. [Zoé|z], [une espionne|=z], rejoignit [Luc|l]. [Ils|<z+l] chuchotèrent.
  hint: 'Zoé et Luc sont seuls pour l’instant : appuyez sur « Suivant ».'
  hints:
    Il: Qui neigeait ? Personne. Choisissez « Ne désigne rien ».
    une espionne: « une espionne » dit ce qu’est Zoé. Quand ces mots s’allument, choisissez « Décrit », puis Zoé.
    Ils: « Ils », ce sont deux personnes. Quand le mot s’allume, choisissez « Plusieurs », puis Zoé et Luc.
  praise: Ces trois boutons ne servent que de temps en temps.
- title: Déjà vu ?
  instruction: 'Un passage peut commencer en pleine histoire. Nouez « Il » à quelqu’un du texte précédent, plus pâle : choisissez-le là, ou à côté de « Déjà vu ? ».'
  earlier: |-
    [Félix|f] partit pour [Brest|b] sans [Margot].
  text: |-
    [Il|f] [y|b] resta longtemps.
  hint: Les deux mots prolongent le texte précédent.
  hints:
    Il: « Il » est Félix. Choisissez Félix, puis « Suivant ».
    y: Où resta-t-il ? À Brest.
  praise: Place à l’enquête.
- title: Les possesseurs
  instruction: « Je », « ma » et « son » désignent une personne, même dans une expression plus longue. L’expression longue désigne autre chose.
  text: |-
    « [Je|v] cherche [[ma|v] bague|b] », dit [Véra|v]. [[Son|v] frère] [la|b] portait.
  hint: 'Demandez-vous pour chaque cadre : est-ce Véra, ou quelque chose à elle ?'
  hints:
    ma: 'Le petit cadre, « ma », est celle qui parle : Véra.'
    ma bague: Le grand cadre est la bague. Seul le « ma » désigne Véra.
    Véra: Véra est celle qui dit « je ».
    Son: Le frère de qui ? De Véra. « Son » s’accorde avec le frère, mais désigne Véra.
    Son frère: Le frère est quelqu’un d’autre. Seul le « Son » désigne Véra.
    la: Que portait-il ? La bague.
  praise: Le possesseur et ce qu’il possède ne sont jamais sur le même fil.
- title: Sosies et solitaires
  instruction: Les mêmes mots peuvent désigner deux choses, et bien des choses n’apparaissent qu’une fois. Nouez le fil de la première clé. Puis, à côté de « Aller à », choisissez « le coffre ». Ce que vous sautez reste seul.
  text: |-
    [Une clé|k] était sous [le paillasson], et [une clé] pendait à [un clou] près de [la porte]. Seule [la clé cachée|k] ouvrait [le coffre|c], et [il|c] était vide.
  hint: Cela n’apparaît qu’une fois, et reste donc seul.
  hints:
    Une clé: Quelle clé était cachée ? Celle du paillasson.
    une clé: Ce sont les mêmes mots, mais c’est une autre clé, sur un clou.
    la clé cachée: La clé cachée est celle qui était sous le paillasson.
    le coffre: Le coffre revient, sous la forme « il ».
    il: Qu’est-ce qui était vide ? Le coffre.
  praise: Une expression solitaire ne demande aucun geste.
- title: D’un coup
  instruction: Quand tous les « elle » sont la même personne, un bouton les noue tous. Regardez à côté de « D’un coup ». Mais lisez d’abord, car chaque « le » désigne autre chose.
  text: |-
    [Maud|m] trouva [un gant|g], et [elle|m] [le|g] renifla. Puis [elle|m] vit [un gong|o], et [elle|m] [le|o] frappa. Entra [Firmin|f], [le majordome|=f], et [elle|m] [lui|f] sourit.
  hint: 'Il y a quatre fils : Maud, le gant, le gong et Firmin.'
  hints:
    elle: Tous les « elle » sont Maud.
    le#1: Elle renifle le gant.
    le#2: Elle frappe le gong.
    le majordome: « le majordome » dit ce qu’est Firmin. Quand ces mots s’allument, « D’un coup » le propose.
    lui: Elle sourit à Firmin.
  praise: Vous connaissez tous les boutons.
- title: Animaux, choses, dates et lieux
  instruction: Les fils ne sont pas réservés aux personnes. Utilisez les boutons que vous voulez.
  text: |-
    [Vendredi|j], [une chèvre|c] entra dans [la bibliothèque|b] par [une fenêtre]. [L’animal|c] [y|b] mangea [un atlas] et [deux sonnets]. [Monsieur Diallo|d] [la|c] découvrit [ce jour-là|j]. [Il|d] voulut [l’|c][en|b] chasser, puis [il|d] [lui|c] fit [une carte].
  hint: Le jour, la chèvre, la bibliothèque et monsieur Diallo ont chacun un fil. Le reste est solitaire.
  hints:
    L’animal: L’animal est la chèvre.
    y: Où mange-t-elle ? Dans la bibliothèque.
    en: La chasser d’où ? De la bibliothèque.
    ce jour-là: Quel jour ? Vendredi.
    lui: La carte est pour la chèvre.
  praise: Un passage sans aide, et le jeu est à vous.

screening:
- title: L’accordéon emprunté
  text: |-
    [Lundi|j], [Colette|c] laissa [[son|c] accordéon|a] dans [un café|b]. Quand [elle|c] [y|b] retourna avec [une lampe], [l’instrument|a] avait disparu. [Un garçon|g] jouait sous [un balcon]. « [Je|g] [l’|a]ai seulement emprunté, dit-[il|g]. [[Ma|g] fiancée|f] boude, et [elle|f] adore [les valses]. » [Colette|c] [lui|g] pardonna [ce jour-là|j], et [elle|c] [lui|g] apprit [trois accords].
- title: Le secret de la tortue
  text: |-
    [Gaston|g] gardait [une tortue|t] dans [le jardin|j]. [Dimanche|d], [[sa|g] nièce|n] [y|j] descendit avec [un plan|p]. [Elle|n] [le|p] posa sur [un banc], et [l’animal|t] [le|p] grignota. « [Tu|n] as ruiné [[mon|g] trésor] », [lui|n] dit [Gaston|g] [le même jour|d]. [Il|g] répara [le plan|p] avec [de la colle], mais [la tortue|t] gardait [la croix] dans [[son|t] ventre].
- title: Deux valises
  text: |-
    [Nadia|n] porta [une valise rouge|r] à [la gare|l], et [un voyageur|v] [y|l] apporta [une valise grise|g]. [Il|v] [en|l] repartit avec [la rouge|r]. [Elle|n] ouvrit [la grise|g] sous [un réverbère], et [une carte|c] [en|g] tomba. [La carte|c] portait [[son|v] adresse], alors [Nadia|n] [lui|v] envoya [un télégramme]. « [Je|n] détiens [[votre|v] valise|g] », écrivit-[elle|n].

guidelines:
- title: Un fil par personne ou par chose
  rule: Nouez les expressions qui désignent exactement le même être, quels que soient les mots.
  example: |-
    [Madame Roy|a] frappa. [La dentiste|a] savait qu’[elle|a] était en retard.
- title: Qui parle et qui écoute
  rule: « Je » est celui qui parle. « Tu » et « vous » sont ceux à qui l’on parle.
  example: |-
    « [Je|a] [vous|b] ai vue », dit [Marc|a] à [Lise|b].
- title: Possesseurs
  rule: « Mon », « sa » et « leur » désignent le possesseur, quel que soit leur genre. Le grand cadre est la chose possédée.
  example: |-
    [Jules|a] remonta [[sa|a] montre|b], et [elle|b] sonna.
- title: « Y » et « en »
  rule: Ils reprennent souvent un lieu ou une chose. Dans « en vouloir » ou « il y a », ils ne désignent rien.
  example: |-
    [Anne|a] aime [Lyon|b] : [elle|a] [y|b] retourne.
- title: Sosies
  rule: Les mêmes mots peuvent désigner deux choses. Une partie n’est pas non plus le tout.
  example: |-
    [Un taxi] partit, [un taxi] arriva.
- title: Animaux, choses, dates et lieux
  rule: Ils ont un fil, comme les personnes.
  example: |-
    En [mai|a], [Paris|b] fleurit. [La ville|b] adore [ce mois|a].
- title: Solitaires
  rule: 'Bien des choses n’apparaissent qu’une fois. Elles n’ont pas besoin de fil : sautez-les.'
  example: |-
    [Un papillon] frôla [la lampe].
- title: Ne désigne rien
  rule: 'Le « il » de « il pleut » ou « il faut » ne désigne rien. Demandez « qui ? » : il n’y a pas de réponse.'
  example: |-
    [Il|-] pleuvait.
- title: Décrit
  rule: Ce qui dit seulement ce qu’est quelqu’un ou quelque chose reste hors de son fil.
  example: |-
    [Max|a] est [serrurier|=a].
- title: Plusieurs
  rule: Un mot qui réunit des êtres apparus séparément a son propre fil. Choisissez ses membres.
  example: |-
    [Pia|a] trouva [Tom|b], et [ils|<a+b] coururent.
- title: Plus tôt dans l’histoire
  rule: Un passage peut commencer en pleine histoire. Si un fil prolonge quelqu’un ou quelque chose, choisissez-le parmi les personnages.

stories:
- title: Le treizième croissant
  genre: mystère de quartier
  use: training
  text: |
    [Odile|odile], [une boulangère de [Nantes]|=odile], préparait [douze croissants|douze] pour [l’école].
      Odile: L’histoire commence avec elle : Odile est nouvelle.
      boulangère: Entre virgules après son nom, ce groupe dit seulement ce qu’est Odile.
      Nantes: La ville apparaît ici pour la première fois.
      croissants: On n’avait pas encore parlé de croissants.
      l’école: Malgré l’article, l’école est nouvelle.
    [Elle|odile] [les|douze] rangeait dans [[son|odile] four|four], puis [elle|odile] montait se doucher.
      Elle: Odile est la seule personne jusqu’ici.
      les: Ce qu’elle range, ce sont les douze croissants.
      four: Le groupe entier désigne le four, qui est nouveau.
      son: Le four est à Odile. « Son » s’accorde avec le four, mais désigne Odile.
      elle: Celle qui monte est toujours Odile.
    Or [il|-] [y|-] avait toujours [un croissant de trop|intrus] quand [elle|odile] redescendait.
      il: Dans « il y avait », « il » ne désigne personne.
      y: Ce « y » fait partie de « il y avait ». Ce n’est pas un lieu.
      croissant: Celui-ci n’est pas l’un des douze : il est nouveau.
      elle: Celle qui redescend est Odile.
    [Il|intrus] était tordu, mais délicieux.
      Il: Cette fois, « il » désigne quelque chose : le croissant de trop.

    [Elle|odile] appela [Marcel|marcel], [[son|odile] frère|=marcel], et [ils|deux<odile+marcel] se cachèrent dans [la réserve|reserve].
      Elle: Celle qui appelle est Odile.
      Marcel: Marcel entre ici dans l’histoire.
      frère: Placé à côté du nom, le groupe entier dit qui est Marcel.
      son: C’est le frère d’Odile.
      ils: Deux personnes se cachent, Odile et Marcel. Choisissez les deux.
      réserve: La réserve est nouvelle.
    [Il|-] pleuvait, et [ils|deux] [y|reserve] grelottèrent longtemps.
      Il: Ce n’est pas Marcel qui pleut ! Ce « il » ne désigne rien.
      ils: Ce sont encore Odile et Marcel.
      y: Ils grelottent dans la réserve.

    Enfin, [Samir|samir] poussa [la porte].
      Samir: Samir apparaît pour la première fois.
      porte: La porte n’avait pas été mentionnée.
    [Il|samir] était [le facteur|=samir].
      Il: On parle de celui qui vient d’entrer, Samir.
      facteur: Cela dit ce qu’est Samir.
    [Il|samir] ouvrit [[sa|samir] sacoche|sacoche], [en|sacoche] tira [un peu de pâte|pate] et [la|pate] glissa dans [le four|four].
      Il: C’est toujours Samir.
      sacoche: La sacoche est nouvelle.
      sa: Elle est à Samir.
      en: Il tire la pâte de la sacoche : « en » désigne la sacoche.
      pâte: La pâte est nouvelle.
      la: Ce qu’il glisse dans le four, c’est la pâte.
      four: C’est le four d’Odile.

    « [Je|samir] rêve de [[votre|odile] métier] », avoua-t-[il|samir] à [la boulangère|odile].
      Je: Celui qui parle est Samir.
      métier: Le métier lui-même n’avait pas été nommé.
      votre: Il vouvoie Odile : c’est son métier à elle.
      il: Celui qui avoue est Samir.
      boulangère: Ici, le groupe ne décrit personne : c’est Odile elle-même.
    « [Vous|samir] êtes [un artiste|=samir], dit-[elle|odile], mais [il|-] faut rouler plus serré. »
      Vous: Elle répond à Samir.
      artiste: C’est ce qu’elle dit de Samir.
      elle: Celle qui répond est Odile.
      il: Dans « il faut », « il » ne désigne personne.
- title: La fève disparue
  genre: mystère de famille
  use: check
  text: |
    [Il|-] neigeait sur [Dijon], et [Mamie Rose|rose] apporta [la galette|galette].
    [Elle|rose] [y|galette] avait caché [une fève en [porcelaine]|feve].
    [Léa|lea], [[sa|rose] petite-fille|=lea], distribua [les parts|parts], et [la famille|famille] [les|parts] mangea lentement.
    Mais [personne] ne trouva [la fève|feve].

    « [Il|-] [y|-] a [un tricheur] ici », déclara [la fillette|lea].
    [Elle|lea] appela [Hugo|hugo], et [ils|cousins<lea+hugo] examinèrent [les assiettes|assiettes].
    [Elles|assiettes] étaient vides.
    [Hugo|hugo] était [un garçon méthodique|=hugo] : [il|hugo] fouilla aussi [le chien|chien].
    [Celui-ci|chien] ne [lui|hugo] [en|-] voulut pas.

    Seul [Papi Jean|jean] se taisait, et [[sa|jean] joue gauche|joue] semblait bien ronde.
    [Léa|lea] [la|joue] tapota.
    [Elle|joue] était dure.
    « [Tu|jean] es [le roi|=jean] ! » cria-t-[elle|lea].

    [Le vieil homme|jean] recracha [la fève|feve] et [la|feve] posa sur [la nappe].
    « [Je|jean] gagne depuis [six ans], [leur|cousins] dit-[il|jean], et [[votre|cousins] grand-mère|rose] [me|jean] fait porter [la couronne|couronne] jusqu’à [la pharmacie]. »

    [Mamie Rose|rose] sourit.
    [Elle|rose] avait toujours su où couper.
    [Elle|rose] [le|jean] coiffa de [la couronne|couronne], et [ils|<rose+jean] sortirent.
- title: Le champion de Cabrières
  genre: mystère de village
  use: training
  text: |
    [Fernand|fernand] était [le champion de [Cabrières|village]|=fernand], et [il|fernand] ne perdait jamais.
      Fernand: L’histoire s’ouvre sur lui.
      champion: Le groupe entier dit ce qu’est Fernand.
      Cabrières: Le village est nouveau.
      il: Celui qui ne perd jamais est Fernand.
    [[Ses|fernand] boules|boules] roulaient de travers, puis [elles|boules] revenaient vers [le cochonnet|but].
      boules: Le groupe entier désigne les boules, qui sont nouvelles.
      Ses: Elles sont à Fernand.
      elles: Ce sont les boules qui reviennent.
      cochonnet: Le cochonnet n’avait pas été mentionné.

    [Inès|ines], [une institutrice|=ines], alla voir [le maire|maire], et [ils|deux<ines+maire] inspectèrent [le terrain|terrain].
      Inès: Inès apparaît ici.
      institutrice: Entre virgules, cela dit ce qu’est Inès.
      maire: Le maire est nouveau, malgré l’article.
      ils: Ils sont deux, Inès et le maire. Choisissez les deux.
      terrain: Le terrain est nouveau.
    [Il|-] faisait très chaud.
      Il: Il s’agit du temps. Ce « il » ne désigne rien.
    [Ils|deux] n’[y|terrain] trouvèrent que [le cochonnet|but].
      Ils: Ce sont encore Inès et le maire.
      y: Ils cherchent sur le terrain.
      cochonnet: C’est le même cochonnet.
    [La jeune femme|ines] [le|but] ramassa, et [il|but] se colla à [[sa|ines] montre].
      femme: « La jeune femme », c’est Inès.
      le: Ce qu’elle ramasse est le cochonnet.
      il: Ce qui se colle est le cochonnet, pas le maire.
      montre: La montre est nouvelle.
      sa: C’est la montre d’Inès.

    « [Il|-] s’agit d’[un aimant|aimant], dit-[elle|ines].
      Il: Dans « il s’agit », « il » ne désigne rien.
      aimant: On n’avait pas encore parlé d’aimant.
      elle: Celle qui parle est Inès.
    [Fernand|fernand] est [un tricheur|=fernand] ! »
      Fernand: C’est le champion du début.
      tricheur: C’est ce qu’elle dit de Fernand.
    [Le maire|maire] rougit.
      maire: C’est le maire qui l’accompagne.
    « [Il|fernand] ne se doute de rien, alors [il|-] ne faut pas [lui|fernand] [en|-] vouloir.
      Il: Le maire parle de Fernand.
      il: Dans « il ne faut pas », « il » ne désigne personne.
      lui: C’est à Fernand qu’il ne faut pas en vouloir.
      en: « En vouloir à quelqu’un » est une expression toute faite. Ce « en » ne désigne rien.
    [Il|fernand] a [quatre-vingt-dix ans], et [il|fernand] est [[mon|maire] père|=fernand].
      Il: C’est toujours Fernand.
      ans: Son âge n’avait pas été donné.
      il: Encore Fernand.
      père: Le groupe entier dit qui est Fernand.
      mon: Celui qui parle est le maire.
    [Tout le village|village] est au courant, sauf [vous|ines]. »
      village: Le village, c’est Cabrières.
      vous: Le maire s’adresse à Inès.

    [Inès|ines] reposa [le cochonnet|but].
      Inès: C’est l’institutrice.
      cochonnet: C’est le cochonnet aimanté.
    « [Il|-] faudra [le|but] repeindre : [l’aimant|aimant] commence à se voir », dit-[elle|ines].
      Il: Dans « il faudra », « il » ne désigne rien.
      le: Ce qu’il faut repeindre, c’est le cochonnet.
      l’aimant: C’est l’aimant qu’elle a découvert.
      elle: Inès a le dernier mot.
- title: Le fromage qui chantait
  genre: mystère de montagne
  use: check
  text: |
    [Berthe|berthe], [une fromagère de [Savoie]|=berthe], gardait [cent meules|meules] dans [[sa|berthe] cave|cave].
    [Elle|berthe] [y|cave] descendait [chaque matin] pour [les|meules] retourner.
    Or, depuis [lundi], [une meule|meule] chantait.
    [Elle|meule] commençait à [sept heures] et ne connaissait qu’[une valse|valse].

    [Berthe|berthe] fit venir [le curé|cure], et [ils|deux<berthe+cure] écoutèrent.
    [Il|-] gelait.
    « [Ce fromage|meule] est [un miracle|=meule], dit-[il|cure].
    [Il|-] faut prévenir [l’évêque]. »

    [Lucas|lucas], [l’apprenti|=lucas], [les|deux] regardait depuis [l’escalier].
    [Il|lucas] était arrivé en retard [toute la semaine].
    [La fromagère|berthe] [le|lucas] dévisagea.
    « [Tu|lucas] ne te réveilles plus ? [lui|lucas] demanda-t-[elle|berthe].
    Où est [[ton|lucas] téléphone|tel] ? »

    [Le garçon|lucas] baissa [les yeux].
    « [Je|lucas] [l’|tel]ai perdu près de [la cuve|cuve].
    [Il|-] se peut qu’[il|tel] [y|cuve] soit tombé. »

    [Berthe|berthe] ouvrit [la meule|meule] et [en|meule] sortit [l’appareil|tel].
    [Il|tel] jouait encore [[sa|tel] valse|valse].
    [Le curé|cure] soupira, car [il|cure] avait déjà écrit [[son|cure] sermon|sermon].
    [Il|cure] [le|sermon] remplaça par [une fondue].
- title: L’ascenseur de minuit
  genre: mystère d’immeuble
  use: training
  text: |
    [Madame Lopez|lopez], [la gardienne|=lopez], dormait mal.
      Lopez: L’histoire commence avec elle.
      gardienne: À côté de son nom, cela dit ce qu’elle est.
    [L’ascenseur|asc] [la|lopez] réveillait à [minuit], car [il|asc] montait tout seul.
      L’ascenseur: L’ascenseur est nouveau.
      la: Celle qu’il réveille est madame Lopez.
      minuit: Cette heure n’avait pas été mentionnée.
      il: Ce qui monte est l’ascenseur.
    [Il|-] n’[y|-] avait jamais [personne] dedans.
      Il: Ce n’est plus l’ascenseur. Dans « il y avait », « il » ne désigne rien.
      y: Ce « y » appartient à « il y avait ».
      personne: Ce mot ne renvoie à aucun personnage déjà vu.

    [Elle|lopez] prévint [Victor|victor], et [ils|deux<lopez+victor] grimpèrent jusqu’à [la mansarde|mansarde].
      Elle: Celle qui prévient est madame Lopez.
      Victor: Victor entre dans l’histoire.
      ils: Madame Lopez et Victor grimpent ensemble. Choisissez les deux.
      mansarde: La mansarde est nouvelle.
    [Il|victor] était [un ancien policier|=victor], et [[sa|victor] lampe] ne [le|victor] quittait pas.
      Il: Cette fois, « il » est Victor.
      policier: Cela dit ce qu’est Victor.
      lampe: La lampe est nouvelle.
      sa: « Sa » s’accorde avec la lampe, mais désigne Victor.
      le: La lampe ne quitte pas Victor.
    [Une étudiante|etu] [y|mansarde] habitait.
      étudiante: L’étudiante apparaît ici.
      y: Elle habite dans la mansarde.

    [Il|-] était très tard quand [l’ascenseur|asc] s’ouvrit.
      Il: Il s’agit de l’heure. Ce « il » ne désigne rien.
      l’ascenseur: C’est le même ascenseur.
    [La jeune fille|etu] [en|asc] sortit [un bol|bol].
      fille: « La jeune fille », c’est l’étudiante.
      en: Elle sort le bol de l’ascenseur.
      bol: Le bol est nouveau.
    « [Je|etu] ne sais pas qui [me|etu] [l’|bol]envoie », [leur|deux] dit-[elle|etu].
      Je: Celle qui parle est l’étudiante.
      me: C’est à elle qu’on envoie le bol.
      l’: Ce qu’on envoie, c’est le bol.
      leur: Elle parle à madame Lopez et à Victor, déjà réunis plus haut.
      elle: C’est l’étudiante, pas la gardienne.

    [La gardienne|lopez] goûta [la soupe|soupe].
      gardienne: Ici, c’est madame Lopez elle-même.
      soupe: Le contenu n’est pas le bol : la soupe est nouvelle.
    [Elle|soupe] était trop salée.
      Elle: Ce qui est salé, c’est la soupe.
    « [Le coupable|coupable] est [[mon|lopez] mari|=coupable], soupira-t-[elle|lopez].
      coupable: On parle ici du coupable pour la première fois.
      mari: Le groupe entier dit qui est le coupable.
      mon: Celle qui parle est madame Lopez.
      elle: C’est madame Lopez qui soupire.
    [Il|-] va falloir que [je|lopez] [lui|coupable] apprenne à cuisiner. »
      Il: Dans « il va falloir », « il » ne désigne personne.
      je: C’est encore madame Lopez.
      lui: L’élève sera son mari, le coupable.
- title: Le livre qui revenait
  genre: mystère parisien
  use: check
  text: |
    [Armand|armand] était [bouquiniste|=armand] sur [les quais].
    [Il|armand] possédait [un vieux roman|roman], et [il|armand] [l’|roman]avait déjà vendu [neuf fois].
    [Le livre|roman] revenait toujours dans [[sa|armand] boîte|boite].

    [Il|armand] consulta [Nora|nora], [[sa|armand] voisine|=nora], et [ils|deux<armand+nora] [le|roman] feuilletèrent.
    [Il|-] [y|-] avait [des points de crayon|points] sous [certaines lettres|lettres].
    [Nora|nora] [les|lettres] recopia.
    « [Ce roman|roman] est [une boîte postale|=roman], dit-[elle|nora].
    Qui [te|armand] [l’|roman]achète ? »
    « [Un colonel|colonel], ou bien [une violoniste|viol].
    [Ils|amis<colonel+viol] ne viennent jamais ensemble. »

    [Il|-] bruinait quand [le colonel|colonel] arriva.
    [Il|colonel] s’approcha de [la boîte|boite] et [y|boite] glissa [le volume|roman].
    [Nora|nora] [lui|colonel] barra [le passage].
    « [Vous|colonel] êtes [un espion|=colonel] ? »
    « [Je|colonel] suis [un timide|=colonel] », murmura-t-[il|colonel].

    [Elle|nora] [lui|colonel] tendit [[son|nora] carnet|carnet].
    [La dernière réponse de [la musicienne|viol]|reponse] [y|carnet] figurait.
    [Elle|reponse] disait : « [Il|-] serait moins cher de dîner. »

    [Armand|armand] a perdu [[ses|armand] deux meilleurs clients|amis], mais [il|armand] ne [leur|amis] [en|-] veut pas.
