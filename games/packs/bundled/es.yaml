# Written and labelled by a language model. No native speaker has checked it.

language: es

lessons:
  DO: Palabras como «ella», «lo» o «su» señalan algo anterior, y el hueco junto a un verbo también. Elígelo en el relato para atar el hilo.
  DN: Todo aparece una primera vez. Si el relato aún no lo ha mencionado, es nuevo aquí.
  NR: 'En «llueve» o «había una carta» nadie hace nada: el hueco del verbo no se refiere a nada. Tampoco el «lo» de «pasarlo bien».'
  PR: En «Eva es panadera» y en «Eva, una panadera», esas palabras solo dicen qué es Eva. Elige a quién describen.
  PR_if_appositions_link: En «Eva es panadera», la palabra «panadera» solo dice qué es Eva. Elige a quién describe.
  several: A veces «ellos» o un verbo en plural reúne a dos personas que salieron por separado. Pulsa «Varios», elige a cada una y pulsa «Listo».
  agree: Algunas pistas muestran la respuesta de otra persona. Si señala a quien debe, pulsa «De acuerdo», aunque tú hubieras elegido otra mención.
  disagree: Los demás también se equivocan. Si una respuesta está mal, pulsa «En desacuerdo» y da la tuya.

steps:
- title: Ata un hilo
  instruction: «Marta» está iluminada. Elige todo lo demás que sea Marta, también el hueco del verbo, y pulsa «Siguiente».
  text: |-
    [Marta|marta] salió. [_|marta] Corría, porque [la|marta] seguía [un ganso].
  hint: ¿Quién corría? ¿A quién seguían? Elige lo que sea Marta.
  hints:
    un ganso: El ganso sigue a Marta. No es Marta.
  praise: El hueco es un sujeto que el español se calla. Lo que va en un hilo comparte color y número.
- title: Un hilo cada vez
  instruction: Ata el hilo de Iván. Después pulsa «Siguiente» y ata el hilo de la expresión que se ilumine.
  text: |-
    [Iván|ivan] hizo [un flan|flan]. Luego [lo|flan] [_|ivan] escondió.
  hint: 'Aquí hay dos hilos: el de Iván y el del flan.'
  hints:
    lo: Lo escondido es el flan.
    _: El que lo escondió es Iván.
  praise: «Siguiente» te lleva siempre a la primera expresión suelta.
- title: Corrige un error
  instruction: Alguien ató «ella» a Blas. Elige «Irene» para coger su hilo y después «ella» para llevarla allí. «Deshacer» anula cualquier paso.
  text: |-
    [Blas|blas] esperó a [Irene|irene], pero [ella|irene] [lo|blas] olvidó.
  given: |-
    [Blas|blas] esperó a [Irene|irene], pero [ella|blas] [lo|blas] olvidó.
  hint: Elige «Irene» para coger su hilo, y después «ella».
  hints:
    lo: «lo» es Blas, y ya está en su hilo.
  praise: «Atrás» y la lista de hilos también te devuelven a lo ya hecho.
- title: Tres botones más
  instruction: Para el primer hueco, pulsa «No se refiere a nada». Con Sol y Leo basta «Siguiente». Para «una espía», pulsa «Describe» y elige a Sol. Para el último hueco, pulsa «Varios» y elige a los dos.
  text: |-
    [_|-] Nevaba. [Sol|sol], [una espía|=sol], vio a [Leo|leo]. [_|<sol+leo] Cuchichearon.
  hint: 'Sol y Leo van solos por ahora: pulsa «Siguiente».'
  hints:
    _#1: ¿Quién nevaba? Nadie. Pulsa «No se refiere a nada».
    una espía: «una espía» dice qué es Sol. Cuando se ilumine, pulsa «Describe» y elige a Sol.
    _#2: Cuchichean dos personas. Cuando el hueco se ilumine, pulsa «Varios» y elige a Sol y a Leo.
  praise: Estos tres botones solo hacen falta de vez en cuando.
- title: ¿Ya apareció?
  instruction: 'Un pasaje puede empezar a mitad del relato. Ata «Él» a alguien del texto anterior, más pálido: elígelo allí, o junto a «¿Ya apareció?».'
  earlier: |-
    [Félix|felix] escondió [la brújula|brujula] en [Toledo].
  text: |-
    [Él|felix] nunca volvió a ver[la|brujula].
  hint: Las dos palabras continúan el texto anterior.
  hints:
    Él: «Él» es Félix. Elige a Félix y pulsa «Siguiente».
    la: El «la» pegado al verbo es la brújula.
  praise: Ahora empieza el trabajo de detective.
- title: Dueños, y expresiones dentro de otras
  instruction: «Yo», «mi» y «su» son una persona, aunque vayan dentro de una expresión más larga. La expresión larga es otra cosa.
  text: |-
    —[Yo|vera] he perdido [[mi|vera] anillo|anillo] —dijo [Vera|vera]. [[Su|vera] hermano] [lo|anillo] llevaba puesto.
  hint: 'Pregúntate en cada marco: ¿es Vera, o algo suyo?'
  hints:
    mi: 'El marco pequeño, «mi», es quien habla: Vera.'
    mi anillo: El marco grande es el anillo. Solo el «mi» de dentro es Vera.
    Vera: Vera es quien dice «yo».
    Su: ¿Hermano de quién? De Vera. El marco pequeño es Vera.
    Su hermano: El hermano es otra persona. Solo el «Su» de dentro es Vera.
    lo: ¿Qué llevaba puesto? El anillo.
  praise: El dueño y lo que posee nunca comparten hilo.
- title: Parecidos y solitarios
  instruction: Las mismas palabras pueden ser cosas distintas, y muchas cosas salen una sola vez. Ata el hilo de la primera llave. Después, junto a «Saltar a», pulsa «el cofre». Lo que te saltes queda solo.
  text: |-
    [Una llave|llave] estaba bajo [el felpudo], y [una llave] colgaba de [un clavo] en [la pared]. Solo [la llave escondida|llave] abría [el cofre|cofre], pero [_|cofre] estaba vacío.
  hint: Esto sale una sola vez, así que va solo.
  hints:
    Una llave: ¿Qué llave estaba escondida? La del felpudo.
    una llave: Las palabras coinciden, pero es otra llave, la del clavo.
    la llave escondida: La llave escondida es la que estaba bajo el felpudo.
    el cofre: El cofre vuelve a salir, en el hueco de «estaba».
    _: ¿Qué estaba vacío? El cofre.
  praise: Lo que va solo no necesita ningún paso.
- title: De una vez
  instruction: Si todos los «su» son de la misma persona, un botón los ata todos. Mira junto a «De una vez». Pero lee antes, porque cada «lo» es algo distinto.
  text: |-
    [Olga|olga] perdió [[su|olga] guante|guante], y [[su|olga] perro] [lo|guante] encontró. [Olga|olga] llamó a [Bruno|bruno], [[su|olga] mayordomo|=bruno], para regañar[lo|bruno].
  hint: 'Hay tres hilos: Olga, el guante y Bruno.'
  hints:
    su: Todos los «su» son Olga.
    lo#1: El perro encontró el guante.
    lo#2: Olga va a regañar a Bruno.
    su mayordomo: «su mayordomo» dice qué es Bruno. Cuando se ilumine, «De una vez» te lo propone.
  praise: Ya conoces todos los botones.
- title: Animales, cosas, fechas y lugares
  instruction: Los hilos no son solo para personas. Usa los botones que quieras.
  text: |-
    [El viernes|dia] [una cabra|cabra] entró en [la biblioteca|lugar] por [una ventana]. [El animal|cabra] devoró [un atlas] y [dos sonetos], y luego [_|cabra] durmió en [el edificio|lugar]. [Don Julián|julian] [la|cabra] encontró [ese mismo día|dia]. [_|julian] Suspiró y [le|cabra] [_|julian] hizo [un carné].
  hint: El día, la cabra, la biblioteca y don Julián tienen hilo. Lo demás va solo.
  hints:
    El animal: El animal es la cabra.
    _#1: La que durmió es la cabra.
    la: Don Julián encontró a la cabra.
    le: El carné es para la cabra.
    ese mismo día: ¿Qué día? El viernes.
    el edificio: El edificio es la biblioteca.
  praise: Un pasaje sin ayuda, y el juego es tuyo.

screening:
- title: La guitarra prestada
  text: |-
    [El lunes|dia] [Carmen|carmen] dejó [[su|carmen] guitarra|guitarra] en [un bar|bar]. Cuando [_|carmen] volvió a [aquel local|bar] con [una linterna], ya no [la|guitarra] [_|carmen] encontró. [Un chico|chico] cantaba bajo [un balcón]. —[Yo|chico] solo [la|guitarra] he tomado prestada —dijo [él|chico]—. [[Mi|chico] novia|novia] está enfadada, y [_|novia] adora [los boleros]. [Carmen|carmen] [lo|chico] perdonó [ese mismo día|dia] y [le|chico] [_|carmen] enseñó [tres acordes].
- title: El secreto de la tortuga
  text: |-
    [Mateo|mateo] tenía [una tortuga|tortuga] en [el patio|patio]. [El domingo|dia] [[su|mateo] sobrina|sobrina] salió a [aquel rincón|patio] con [un mapa|mapa]. [Lo|mapa] [_|sobrina] dejó en [el suelo], y [el animal|tortuga] [lo|mapa] mordió. —[Tú|sobrina] has arruinado [[mi|mateo] tesoro] —[le|sobrina] dijo [Mateo|mateo] [aquel día|dia]. Luego [_|mateo] pegó [el mapa|mapa] con [harina], pero [la tortuga|tortuga] ya tenía [la cruz] en [[su|tortuga] barriga].
- title: Dos maletas
  text: |-
    [Nuria|nuria] llevó [una maleta roja|roja] a [la estación|lugar], y [un viajero|viajero] trajo [una maleta gris|gris]. [Él|viajero] salió de [aquel lugar|lugar] con [la roja|roja]. [Ella|nuria] abrió [la gris|gris] bajo [una farola] y [_|nuria] encontró [una postal|postal]. [La postal|postal] llevaba [[su|viajero] dirección], así que [Nuria|nuria] [le|viajero] mandó [un telegrama]. «[_|nuria] Tengo [[su|viajero] maleta|gris]», [_|nuria] escribió.

guidelines:
- title: Un hilo para cada persona o cosa
  rule: Ata las expresiones que sean exactamente lo mismo, digan lo que digan.
  example: |-
    [La doctora Gil|a] llamó. [La médica|a] sabía que [_|a] llegaba tarde.
- title: Sujetos que se callan
  rule: El hueco junto a un verbo es su sujeto. Pregúntate quién lo hace, y átalo como cualquier palabra.
  example: |-
    [Ana|a] abrió. [_|a] Tenía prisa.
- title: Quien habla y quien escucha
  rule: «Yo» y «me» son quien habla. «Tú», «te» y «usted» son quien escucha.
  example: |-
    —[Yo|a] [te|b] vi —dijo [Quique|a] a [Lola|b].
- title: Dueños
  rule: «Mi», «tu» y «su» son el dueño, y el marco grande es lo poseído. «Su» puede ser de él, de ella, de ellos o de usted.
  example: |-
    [Ada|a] miró [[su|a] reloj|b] sin tocar[lo|b].
- title: Parecidos
  rule: Las mismas palabras pueden ser dos cosas distintas. Una parte tampoco es el todo.
  example: |-
    Salió [un taxi] y llegó [un taxi].
- title: Animales, cosas, fechas y lugares
  rule: Tienen hilo, igual que las personas.
  example: |-
    En [abril|a] florece [Sevilla|b]. [La ciudad|b] adora [ese mes|a].
- title: Solitarios
  rule: 'Muchas cosas salen una sola vez. No necesitan hilo: sáltatelas.'
  example: |-
    [Una polilla] rondaba [la lámpara].
- title: No se refiere a nada
  rule: Verbos como «llover» y «haber» no tienen sujeto, y algunos pronombres son parte de una frase hecha.
  example: |-
    [_|-] Llovía, pero [Eva] [lo|-] pasó bien.
- title: Describe
  rule: Lo que solo dice qué es alguien o algo no entra en su hilo.
  example: |-
    [Max|a] es [cerrajero|=a].
- title: Varios
  rule: Lo que reúne a varios que salieron por separado tiene su propio hilo. Elige a sus miembros.
  example: |-
    [Pía|a] vio a [Tito|b], y [_|<a+b] corrieron.
- title: Antes en el relato
  rule: Un pasaje puede empezar a mitad del relato. Si un hilo continúa algo anterior, elígelo en el reparto.

stories:
- title: Los churros de las seis
  genre: misterio de barrio
  use: training
  text: |
    [Amparo|amparo], [una churrera de [Cádiz]|=amparo], abría [[su|amparo] puesto|puesto] antes de [las seis].
      Amparo: La historia empieza con ella, así que Amparo es nueva.
      churrera: Va entre comas tras su nombre y solo dice qué es Amparo.
      Cádiz: La ciudad aparece aquí por primera vez.
      puesto: La frase entera es el puesto, y el puesto es nuevo.
      su: El puesto es de Amparo.
      seis: Esta hora no se había mencionado.
    [_|amparo] Freía [cuarenta churros|churros] y [los|churros] [_|amparo] dejaba en [la ventana|ventana].
      _: ¿Quién freía? Amparo, aunque la frase no la nombre.
      churros: Los churros salen aquí por primera vez.
      los: Lo que deja en la ventana son los cuarenta churros.
      _: La que los deja sigue siendo Amparo.
      ventana: Lleva «la», pero de la ventana no sabíamos nada.
    Pero siempre faltaban [cuatro|cuatro], y en [el plato|plato] [_|-] había [dos monedas].
      cuatro: Son solo una parte de los cuarenta, así que cuentan como algo nuevo.
      plato: El plato no había salido antes.
      _: En «había dos monedas» nadie hace nada. El hueco no es nadie.
      monedas: Las monedas son una pista nueva.

    [_|amparo] Llamó a [Nico|nico], [[su|amparo] sobrino|=nico], y [_|dos<amparo+nico] vigilaron desde [un portal].
      _: La que pide ayuda es Amparo.
      Nico: Nico entra aquí en la historia.
      sobrino: Junto al nombre, la frase entera dice quién es Nico.
      su: Nico es sobrino de Amparo.
      _: «Vigilaron» está en plural: son Amparo y Nico. Elige a los dos.
      portal: El portal es nuevo.
    [_|-] Llovía.
      _: Nadie llueve. Este verbo no tiene sujeto.
    Primero llegó [don Eusebio|eusebio].
      Eusebio: Don Eusebio aparece por primera vez.
    [_|eusebio] Era [un maestro jubilado|=eusebio], y [[su|eusebio] médica] [le|eusebio] había prohibido [los fritos].
      _: Se habla de quien acaba de llegar, don Eusebio.
      maestro: Esto dice qué es don Eusebio.
      médica: Conocemos a don Eusebio, pero no a su médica.
      su: Aquí «su» es «de él»: de don Eusebio.
      le: La prohibición es para don Eusebio.
      fritos: Son los fritos en general, no los churros de Amparo.
    [_|eusebio] Cogió [dos churros] y, después de pagar, [_|eusebio] huyó.
      _: El que coge los churros es don Eusebio.
      churros: Estos dos en concreto no se habían mencionado.
      _: El que huye es también don Eusebio.

    Ya [_|-] amanecía cuando [doña Pura|pura], [[su|eusebio] mujer|=pura], se acercó a [la ventana|ventana].
      _: Nadie amanece aquí. Es como «llovía».
      Pura: Doña Pura es un personaje nuevo.
      mujer: La frase entera dice quién es doña Pura.
      su: Es la mujer de don Eusebio.
      ventana: Es la misma ventana de los churros.
    —[Usted|pura] es [la otra mitad|=pura] —[le|pura] dijo [Nico|nico].
      Usted: Nico habla con doña Pura, así que «usted» es ella.
      mitad: Es lo que Nico dice que es doña Pura.
      le: Se lo dice a doña Pura.
      Nico: Es el sobrino de antes.
    —[Yo|pura] hago [dieta] para animar a [Eusebio|eusebio] —susurró [ella|pura]—.
      Yo: Ahora habla doña Pura.
      dieta: La dieta no se había nombrado.
      Eusebio: Es don Eusebio, el maestro.
      ella: La que susurra es doña Pura.
    [Él|eusebio] es [un santo|=eusebio].
      Él: Habla de su marido, don Eusebio.
      santo: Es lo que ella dice que es su marido.

    [Amparo|amparo] nunca [los|<eusebio+pura] delató.
      Amparo: Es la churrera del principio.
      los: Guarda el secreto de dos personas: don Eusebio y doña Pura. Elige a los dos.
- title: Once uvas
  genre: misterio de familia
  use: check
  text: |
    [_|-] Nevaba en [Soria], y faltaba [una hora] para [las campanadas|campanadas].
    [Lucía|lucia], [la menor de [la casa]|=lucia], revisó [los platos|platos].
    [_|lucia] Era [una niña desconfiada|=lucia], y [los|platos] [_|lucia] examinó despacio.
    En [el plato de [la abuela|abuela]|plato] solo [_|-] había [once uvas|uvas].

    [_|lucia] Avisó a [[su|lucia] primo Dani|dani], y [_|primos<lucia+dani] pusieron [otra uva|otra].
    Cuando [_|primos] volvieron, ya no [la|otra] [_|primos] encontraron.
    —[El perro|perro] es [un ladrón|=perro] —dijo [él|dani].
    —[_|perro] Odia [la fruta] —contestó [ella|lucia]—.
    Y no [_|perro] deja [pepitas] en [un cenicero|cenicero].

    [El cenicero|cenicero] estaba junto a [don Ramiro|abuelo], [[su|primos] abuelo|=abuelo].
    [_|abuelo] Fingía dormir, pero [_|abuelo] masticaba.
    —[Te|abuelo] [_|lucia] he pillado —[le|abuelo] dijo [la niña|lucia].

    [El viejo|abuelo] abrió [un ojo].
    —[[Vuestra|primos] abuela|abuela] come despacio —[les|primos] [_|abuelo] explicó—.
    Nunca [_|abuela] llegaba a [la última], y luego [lo|-] [_|abuela] pasaba fatal.
    [Yo|abuelo] [le|abuela] quito [una] desde [1974].

    [La abuela|abuela] terminó [[sus|abuela] uvas|uvas] sin atragantarse y [_|abuela] besó a [[su|abuela] marido|abuelo].
    Después [_|abuela] miró a [Lucía|lucia].
    —[Yo|abuela] sé contar —[_|abuela] murmuró—, pero [él|abuelo] es tan feliz…
- title: La campana muda
  genre: misterio de pueblo
  use: training
  text: |
    [La campana de [Valdeolmos|pueblo]|campana] sonaba siempre, hasta que [_|campana] enmudeció.
      campana: La frase entera es la campana, que abre la historia.
      Valdeolmos: El pueblo también es nuevo.
      _: La que enmudece es la campana.
    [Inés|ines], [la alcaldesa|=ines], buscó a [Tomás|tomas], y [_|dos<ines+tomas] subieron a [la torre|torre].
      Inés: Inés aparece aquí por primera vez.
      alcaldesa: Entre comas tras el nombre, dice qué es Inés.
      Tomás: Tomás también es nuevo.
      _: Suben dos personas, Inés y Tomás. Elige a los dos.
      torre: De la torre no se había hablado.
    [Él|tomas] era [el campanero|=tomas] y [la|torre] [_|tomas] conocía bien.
      Él: El único hombre hasta ahora es Tomás.
      campanero: Esto dice qué es Tomás.
      la: Lo que conoce bien es la torre, adonde suben.
      _: El que la conoce es Tomás.
    [_|-] Helaba.
      _: Nadie hiela nada: habla del tiempo. El hueco no es nadie.

    [Ella|ines] encendió [una linterna] para ver [el badajo|badajo].
      Ella: La que lleva la linterna es Inés.
      linterna: La linterna es nueva.
      badajo: Es una parte de la campana, pero una parte no es el todo: es nuevo.
    [Alguien|alguien] [lo|badajo] había envuelto en [un calcetín|calcetin].
      Alguien: Aún no sabemos quién fue, así que es nuevo.
      lo: Lo que está envuelto es el badajo.
      calcetín: El calcetín es una pista nueva.
    [_|calcetin] Era [una prenda enorme|=calcetin], y [_|calcetin] olía a [leche].
      _: Lo que es enorme es el calcetín.
      prenda: Esto solo dice cómo es el calcetín.
      _: Lo que huele sigue siendo el calcetín.
      leche: La leche no había salido.

    —Aquí solo [_|-] hay [una llave|llave] —dijo [Inés|ines]—, y [la|llave] tienes [tú|tomas].
      _: «Hay» solo anuncia la llave. No tiene sujeto.
      llave: La llave es nueva.
      Inés: Es la alcaldesa.
      la: Lo que tiene Tomás es la llave.
      tú: Inés habla con Tomás, así que «tú» es él.
    ¿[Me|ines] [_|tomas] enseñas [[tus|tomas] tobillos]?
      Me: Sigue hablando Inés.
      _: «Enseñas» es «tú enseñas»: Tomás.
      tobillos: Los tobillos no se habían mencionado.
      tus: Son los de Tomás.
    [El hombre|tomas] llevaba [un solo calcetín].
      hombre: «El hombre» es Tomás, con otras palabras.
      calcetín: Este es el otro calcetín, no el del badajo. Es nuevo.

    —[[Mi|tomas] hija|hija] es [una recién nacida|=hija] —[_|tomas] confesó—, y [la campana|campana] [la|hija] despierta.
      hija: La hija aparece ahora por primera vez.
      Mi: El que habla es Tomás.
      nacida: Esto dice qué es su hija.
      _: El que confiesa es Tomás.
      campana: Es la campana del principio.
      la: A quien despierta es a la hija.
    Ya [_|-] anochecía cuando [la alcaldesa|ines] firmó [un bando|bando].
      _: Nadie anochece. Es como «helaba».
      alcaldesa: Aquí no describe a nadie: es la propia Inés, que firma.
      bando: El bando es nuevo.
    Desde entonces [el pueblo|pueblo] no tiene [horas] hasta que [la niña|hija] se despierta.
      pueblo: El pueblo es Valdeolmos.
      horas: Las horas no se habían nombrado.
      niña: «La niña» es la hija de Tomás.
- title: El cuadro al revés
  genre: misterio de museo
  use: check
  text: |
    [Don Leandro|leandro], [el director de [un museo pequeño|museo]|=leandro], compró [un cuadro moderno|cuadro].
    [Lo|cuadro] [_|leandro] colgó en [la mejor sala|sala].
    [_|cuadro] Representaba, según [él|leandro], [una tormenta].
    Pero [el lienzo|cuadro] aparecía boca abajo [cada mañana].

    [El director|leandro] contrató a [Marisa|marisa], [una detective privada|=marisa], y [_|dos<leandro+marisa] esperaron tras [una estatua|estatua].
    [_|-] Tronaba.
    A [medianoche] entró [Fermín|fermin] con [[su|fermin] fregona|fregona].
    [_|fermin] Era [el hombre de [la limpieza]|=fermin].
    [La|fregona] [_|fermin] apoyó en [la pared], [_|fermin] descolgó [el cuadro|cuadro] y [le|cuadro] [_|fermin] dio [media vuelta].

    —¿Qué hace [usted|fermin]? —gritó [don Leandro|leandro].
    —Poner[lo|cuadro] derecho —dijo [Fermín|fermin]—.
    Aquí no [_|-] hay [ninguna tormenta].
    [Esta mancha|mancha] es [una gallina|=mancha].

    [Marisa|marisa] telefoneó a [la pintora|pintora].
    [Ella|pintora] vivía en [Lugo], y se [las|-] [_|pintora] arreglaba mal con [los teléfonos].
    —[Ese hombre|fermin] es [un experto|=fermin] —[_|pintora] dijo por fin—.
    [Yo|pintora] solo pinto [gallinas].

    Hoy [Fermín|fermin] explica [los cuadros], y [el museo|museo] está lleno.
    [Don Leandro|leandro] [lo|fermin] escucha desde detrás de [la estatua|estatua].
- title: El loro de la notaria
  genre: misterio de herencia
  use: training
  text: |
    [Doña Celia|celia] murió en [mayo], dejando [un loro|loro] y [una caja fuerte|caja].
      Celia: La historia empieza con ella.
      mayo: El mes no se había mencionado.
      loro: El loro aparece por primera vez.
      caja: La caja también es nueva.
    [_|celia] Había sido [notaria|=celia], y nunca [la|caja] [_|celia] abría ante [testigos].
      _: Se sigue hablando de doña Celia.
      notaria: Esto dice qué era doña Celia.
      la: Lo que no abría era la caja fuerte.
      _: La que no la abría era doña Celia.
      testigos: Son testigos cualesquiera, y son nuevos.

    [Raúl|raul], [[su|celia] nieto|=raul], llegó con [Elena|elena], y [_|dos<raul+elena] probaron [mil números].
      Raúl: Raúl entra aquí en la historia.
      nieto: La frase entera dice quién es Raúl.
      su: Es nieto de doña Celia.
      Elena: Elena también es nueva.
      _: «Probaron» está en plural: Raúl y Elena. Elige a los dos.
      números: Los números no habían salido.
    No [_|-] hubo [suerte].
      _: «Hubo» no tiene sujeto. El hueco no es nadie.
      suerte: De la suerte no se había hablado.
    [El pájaro|loro] [los|dos] miraba desde [[su|loro] percha].
      pájaro: «El pájaro» es el loro.
      los: Mira a Raúl y a Elena, que ya han salido juntos.
      percha: La percha es nueva.
      su: La percha es del loro. «Su» vale también para un animal.
    —¡[Seis huevos], [dos limones], [nueve almendras]! —[_|loro] chillaba.
      huevos: Los huevos son nuevos.
      limones: Los limones también.
      almendras: Y las almendras tampoco habían salido.
      _: El que chilla es el loro.

    —[Ese bicho|loro] es [un tragón|=loro] —dijo [él|raul].
      bicho: Raúl llama así al loro.
      tragón: Es lo que dice que es el loro.
      él: El que habla es Raúl, no el loro.
    [Ella|elena] era [pastelera|=elena], y [_|elena] frunció [el ceño].
      Ella: Doña Celia ha muerto. «Ella» es Elena.
      pastelera: Esto dice qué es Elena.
      _: La que frunce el ceño es Elena.
      ceño: El ceño no se había mencionado.
    —Ahí no [_|-] hay [harina].
      _: «Hay» nunca tiene sujeto.
      harina: La harina es nueva.
    [[Tu|raul] abuela|celia] no [le|loro] enseñó [ninguna receta].
      abuela: La frase entera es doña Celia.
      Tu: Elena habla con Raúl: la abuela es de él.
      le: El alumno de la abuela era el loro.
      receta: No se había hablado de ninguna receta.

    Fuera [_|-] granizaba cuando [Elena|elena] marcó [629] para abrir[la|caja].
      _: Nadie graniza. El hueco no es nadie.
      Elena: Es la pastelera.
      629: La cifra sale aquí por primera vez.
      la: El «la» pegado al verbo es la caja fuerte.
    Dentro esperaba [una nota|nota]: «[[Mi|celia] casa] es para [quien escuche [al loro|loro]]».
      nota: La nota es nueva.
      casa: La casa no se había mencionado.
      Mi: La nota la escribió doña Celia.
      quien: Al escribirla, doña Celia no sabía quién sería. Es alguien nuevo.
      loro: Es el mismo loro.
- title: El pasajero de las ocho
  genre: misterio de viajes
  use: check
  text: |
    [Paco|paco] conducía [el autobús de [la sierra]|bus].
    [_|paco] Era [un hombre puntual|=paco], y [los misterios] [le|paco] molestaban.
    [Cada martes] [alguien] tocaba [el timbre|timbre] en [la curva de [los pinos]|curva].
    [Él|paco] frenaba y [_|paco] abría [la puerta|puerta], pero en [el espejo] no [_|-] había [nadie].

    [_|paco] Habló con [Rosa|rosa], [la revisora|=rosa], y [_|dos<paco+rosa] hicieron [el viaje] juntos.
    [_|-] Lloviznaba.
    [Ella|rosa] se sentó detrás, tapada con [un periódico|periodico].
    En [el mercado|mercado] subió [una cabra|cabra].
    Se [_|cabra] tumbó bajo [un asiento] y se [_|cabra] comió [el periódico|periodico].

    Cerca de [la curva|curva], [el animal|cabra] apretó [el timbre|timbre] con [un cuerno].
    [Rosa|rosa] [lo|cabra] siguió hasta [una casita].
    Allí [las|<rosa+cabra] recibió [don Blas|blas], [un pastor muy viejo|=blas].

    —[[Mis|blas] piernas|piernas] ya no [me|blas] llevan —[_|blas] dijo—.
    Pero [ella|cabra] es [una chica lista|=cabra], y [_|cabra] baja sola a por [[mis|blas] pastillas|pastillas].
    [La boticaria] [las|pastillas] ata a [[su|cabra] collar].

    [La revisora|rosa] sacó [[su|rosa] libreta].
    —¿[Nos|<blas+cabra] va a multar [usted|rosa]? —preguntó [el pastor|blas].
    —[_|rosa] Estoy haciendo [un abono] —contestó [Rosa|rosa].
