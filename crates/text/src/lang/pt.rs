//! Portuguese, as it is typed in Brazil and Portugal.

use super::cue::Cue::*;
use super::table::LanguageTable;

pub(super) const TABLE: LanguageTable = LanguageTable {
    stop_words: "a agora ah ai ainda algo algum alguma ali antes ao aos apenas aquela aquele aqui as assim ate bem beleza \
        blz boa bom cada coisa coisas com como da daqui das de dela dele depois dessa desse desta deste deu deve do dois \
        dos duas e ela elas ele eles em entao entre era essa essas esse esses esta estao estava este estou eu fala falar \
        faz fazer feito fica ficam ficar ficou foi for foram gente ha isso isto ja kkk kkkk la lhe mais mas me menos mesma \
        mesmo meu meus mim minha minhas muita muito na nada nao nas ne nem nessa nesse nesta neste no nos nossa nosso num \
        numa nunca o obrigada obrigado ok olha onde os ou outra outro para pela pelo pode podem pois por porque posso pra \
        pras precisa preciso pro pronto pros quais qual qualquer quando quanto que quem quer quero sao se seja sem sempre \
        ser sera seu seus sim so sobre sua suas ta tambem tava te tem tenho ter tinha tipo to toda todas todo todos tres \
        tudo um uma umas uns vai vamos vao vc ver vez voce vou favor",
    fillers: "ok ah ai oh eh e mas entao ta bom olha agora ja so tambem pf pfv hein viu ne kkk kkkk opa nossa ei",
    phrases: &[
        (
            Neutral,
            "nao sei, nao acredito, nao entendi, nao lembro, nao consigo, nao tenho, nao tem problema, \
             nao faz mal, nao se preocup*, nao esquenta, nao e que, nao foi, nao era, nao vi, nao sabia, \
             nao aguento, nao acho, nao tinha, nao deu tempo, nunca vi, nunca tinha, como sempre, \
             de sempre, pra sempre, tudo bem, tudo certo, tudo bom, so isso, so que, de nada, nada demais, \
             sem problema*, sem erro*, nenhum erro, ainda bem, todo mundo sabe, por exemplo, dia todo, \
             nada pendente, nao falta nada, que nada, vou, sou, estou, ou, sei, lei, meu deus, \
             nossa senhora, ^nossa$, por que nao, ou nao, nao to, nao estou, nao vou, nao posso, \
             nao se esqueca",
        ),
        (
            Yes,
            "^sim, ^s$, ^isso$, ^isso mesmo, ^pode$, ^pode sim, ^pode ser, ^pode mandar, ^pode fazer, \
             ^pode ir, ^manda$, ^manda ver, ^faz$, ^faz isso, ^vai$, ^bora, ^ok$, ^ta$, ^ta bom, \
             ^ta otimo, ^beleza, ^blz, ^fechado, ^fechou, ^claro, ^certo$, ^quero$, ^com certeza, ^uhum, \
             ^aham, ^por favor$, ^combinado, ^os dois$, ^as duas$, ^aprovado",
        ),
        (
            No,
            "^nao$, ^n$, ^nem$, ^nem pensar, ^agora nao, ^melhor nao, ^nao precisa$, ^deixa$, \
             ^deixa pra la, ^deixa assim, ^de jeito nenhum, ^nenhum*",
        ),
        (
            Thanks,
            "obrigad*, brigad*, obg, valeu, vlw, ^perfeito, ^otimo, ^show, ^top$, ^maravilha, ^arrasou, \
             ^amei, ^adorei, ficou otimo, ficou bom, ficou lindo, funcionou, deu certo",
        ),
        (
            Chatter,
            "^oi, ^ola, bom dia, boa tarde, boa noite, tchau, kkk*, haha*, rsrs*, ^rs$, ja volto, ^voltei, \
             pera, perai, um minuto, ate amanha, ate mais, ^eita, ^aff*",
        ),
        (
            Unsure,
            "depende, nao sei$, nao sei ainda, ainda nao sei, sei la, vou pensar, deixa eu pensar, \
             deixa eu ver, vou ver, vou perguntar, preciso ver, tenho que ver, te falo, te aviso, te digo, \
             depois eu vejo, depois vejo, depois decido, ^talvez$, vou dormir, conversar com, falar com, \
             perguntar pr*, ver com, pensar, dificil, ai ai",
        ),
        (
            First,
            "^a primeira, ^o primeiro, ^primeira$, ^primeiro$, primeira opcao, na primeira$, no primeiro$, \
             com a primeira, com o primeiro",
        ),
        (
            Second,
            "^a segunda, ^o segundo, ^segundo$, segunda opcao, no segundo$, com a segunda, com o segundo, \
             a do meio, o do meio",
        ),
        (
            Third,
            "^a terceira, ^o terceiro, ^terceira$, ^terceiro$, terceira opcao, na terceira$, no terceiro$, \
             com a terceira, com o terceiro",
        ),
        (Last, "^a ultima, ^o ultimo, ultima opcao, com a ultima, com o ultimo"),
        (
            Standing,
            "sempre, nunca, jamais, daqui pra frente, daqui para frente, daqui em diante, \
             de agora em diante, a partir de agora, a partir de hoje, de hoje em diante, toda vez, \
             todas as vezes, cada vez que, por padrao, regra, sem excecao, da proxima vez, proximas vezes, \
             ^lembra, ^lembre, em hipotese, de jeito nenhum, vale pra sempre",
        ),
        (
            Forbid,
            "^nunca, ^jamais, ^nada, nada de, ^ninguem, ^nenhum*, ^evit*, ^para de, ^pare de, ^chega de, \
             proibido, nao pode, nao podem, nao quero, nao precisa, a gente nao, voce nao, vc nao, \
             nao mex*, nao apag*, nao mand*, nao us*, sem me, sem eu, sem minha, sem falar comigo, \
             sem perguntar, sem avisar, ^nao, ^nem pensar, fica fora, fica de fora, ficam fora, \
             ficam de fora, nao sai, nao entra, nao vai, nao se, nao faco, nao fazemos, nao aceito, \
             nao trabalho",
        ),
        (
            Universal,
            "tudo, todo, toda, todos, todas, qualquer, cada, ^so, so com, so depois, so se, so quando, \
             so no, so na, so por, so pelo, somente, apenas, quem for, o que for, ^quem, vale pra sempre",
        ),
        (
            Oblige,
            "tem que, tem de, precisa ser, precisa ter, deve, devem, obrigatorio, ^garant*, ^deixa, \
             ^deixe, fica comigo, e comigo, sou eu, eu mesma, eu mesmo, passa por mim, me pergunta, \
             me pergunte, me mostra antes, me avisa antes, fala comigo, confirma comigo, vai pro, vai pra, \
             vai para, tem q, aqui e, aqui a gente, vale pra, vale para, quem decide, quem fala, \
             quem responde, sai do, so quer, ^sempre, ^daqui pra frente, ^de agora em diante, \
             ^a partir de agora, ^toda vez",
        ),
        (
            Prefer,
            "prefiro, eu gosto, nao gosto, odeio, detesto, nao suporto, so quero, alergi*, faco questao",
        ),
        (
            Manner,
            "^mantem, ^mantenha, ^usa, ^use, a gente usa, ^me chama, ^chama, ^assina, ^trata, ^escreve em, \
             ^responde em, ^responda em, ^fala em, ^seja, ^siga, ^segue o padrao, ^me fala, ^fala comigo",
        ),
        (
            Limit,
            "no maximo, no minimo, maximo, minimo, limite, teto, pelo menos, acima de, abaixo de, \
             passar de, passou de, passa de, mais que isso, menos de, piso, pra cima, para cima, \
             pra baixo, a partir de, no mais tardar",
        ),
        (
            Condition,
            "^se, ^quando, ^caso, quando for, quando voce, antes de, antes$, primeiro$, a nao ser, \
             a menos que, se for, se tiver",
        ),
        (Negation, "nao, n, nem, nunca, nada, ninguem, nenhum, nenhuma, sem, fora"),
        (
            Ours,
            "meu, minha, meus, minhas, nosso, nossa, nossos, nossas, a gente, aqui, comigo, vc, voce, \
             da casa, tu",
        ),
        (
            Objection,
            "^nao$, ^pera, ^perai, ^espera, ^calma, ^opa, ^epa, ^mas, ^so que, ^cuidado, ^uma coisa, \
             ^detalhe, ^importante, ^ah, pra constar, fica sabendo",
        ),
        (
            Anecdote,
            "uma vez, da ultima vez, da outra vez, ano passado, ja teve, ja tive, ja aconteceu, ja deu, \
             por causa, por isso, porque, pq, senao",
        ),
        (
            Past,
            "*ou, *ei, foi, era, tava, estava, tinha, teve, tive, fiz, fez, disse, veio, fui, vi, ontem, \
             acabei de",
        ),
        (OwnPlan, "vou, to, estou, eu vou, preciso ir, deixa eu, depois eu"),
        (Dated, "hoje, amanha, hj, essa semana, esta semana, agorinha, por enquanto, rapidinho"),
        (Hedge, "acho que, acho q, talvez, sera, parece, sei la, de repente, quem sabe"),
        (
            Symptom,
            "nao funciona, nao ta funcionando, quebrou, quebrado, bug, travou, deu erro, aparece, errado",
        ),
        (
            Once,
            "dessa vez, desta vez, so hoje, so essa, so esse, so esta, so este, so por hoje, excecao, \
             excepcionalmente, uma vez so",
        ),
        (
            Hold,
            "ate que eu, ate segunda ordem, enquanto eu nao, por enquanto nao, ainda nao mex*, segura ai, \
             ate eu dizer, ate eu falar, ate eu mandar, ate eu avisar, ate eu liberar, ate eu confirmar, \
             ate eu aprovar, ate eu autorizar, ate eu decidir",
        ),
        (
            ThisTask,
            "para este, para esta, pra esse, pra essa, para esse, para essa, so neste, so nesta, so nesse, \
             so nessa, ^neste, ^nesta, ^nesse, ^nessa",
        ),
        (
            GoAhead,
            "pode seguir, pode ir, pode comecar, pode prosseguir, pode continuar, manda ver, \
             vai em frente, siga em frente, liberado, agora pode, ja pode",
        ),
        (
            Lift,
            "nao precisa mais, nao vale mais, ja nao, esquece o que eu, esquece aquela regra, \
             esquece a regra, esquece aquilo, agora pode, ja pode, pode voltar a, liberad*, \
             fica a vontade",
        ),
        (
            Request,
            "preciso, precisamos, quero, queria, gostaria, me ajuda, por favor, consegue, voce pode, \
             vc pode, da pra, vamos, bora, tenho que, ^faz, ^faca, ^cria, ^crie, ^monta, ^monte, ^escreve, \
             ^escreva, ^manda, ^mande, ^envia, ^envie, ^ve, ^veja, ^procura, ^procure, ^busca, ^confere, \
             ^verifi*, ^arruma, ^corrig*, ^corrij*, ^atualiz*, ^muda, ^coloca, ^poe, ^bota, ^tira, ^apaga, \
             ^marca, ^agenda, ^pede, ^compra, ^paga, ^responde, ^avisa, ^prepar*, ^organiz*, ^ger*, \
             ^calcul*, ^public*, ^me lembra, ^me mostra, ^me manda, ^me da, ^adicion*, ^implement*",
        ),
        (
            Question,
            "^qual, ^quais, ^quanto, ^quantos, ^quantas, ^quanta, ^como, ^onde, ^cade, ^por que, ^pq, \
             ^o que, ^oq, ^sera que, ^que horas",
        ),
        (
            Steer,
            "vamos de, vamos com, vou de, vai de, fico com, fica com, ^usa, ^use, ^mantem, ^deixa, em vez, \
             ao inves, no lugar, prefiro, melhor, acho que, quero, ^nao$, ta errado, esta errado, decidi, \
             escolh*, por enquanto, de proposito, nao precisa, pode ser, fecha com, fecha em, demais, ^so, \
             vamos ficar, fica sendo, ^fica, ^tira",
        ),
        (
            Reverse,
            "na verdade, pensando bem, pensando melhor, mudei de ideia, mudanca de plano*, em vez, \
             ao inves, no lugar, esquece, cancela, cancele, desfaz, desfaca, troca, troque, volta pro, \
             volta pra, volta para, muda pra, muda para, passa pra, passa para, desisti, ta errado, \
             esta errado, alias, ^tira, ^desmarca, ^adia, ^antecipa, ^substitui, ^muda",
        ),
        (
            Defer,
            "depois, mais tarde, amanha, semana que vem, pode esperar, fica pra, fica para, deixa pra, \
             deixa para, agora nao, ainda nao, outro dia, pendente, nao esquece, nao me deixa esquecer, \
             ainda preciso, ainda tenho",
        ),
        (
            NewTask,
            "outra coisa, outro assunto, mudando de assunto, nova tarefa, proxima tarefa, novo projeto, \
             nada a ver",
        ),
        (Segue, "^e, ^ai, ^mas, ^entao, ^ah, ^enfim, ^alias, ^outra coisa, ^tambem, ^dai, ^bom"),
        (
            Paste,
            "escreveu$, respondeu$, disse$, diz$, falou$, mandou$, recebi$, chegou$, isto$, isso$, \
             mensagem$, email$, erro$, log$, texto$, seguinte texto, resposta del*",
        ),
        (
            Forwarded,
            "mandou isso, mandou isto, mandou aqui, me mandou$, recebi isso, recebi isto, chegou isso, \
             colando, colei, vou colar, encaminhando, encaminhad*, olha o que, olha isso$, \
             segue a mensagem, segue o email, segue o texto",
        ),
        (
            Noted,
            "^anotado, ^anotei, ^entendido, ^entendi, ^combinado, ^pode deixar, ^registrado, \
             daqui pra frente, daqui em diante, de agora em diante, a partir de agora, vou lembrar, \
             vou manter, vou sempre, vou usar, nao vou, nao mexo, te pergunto, te mostro antes, \
             da proxima vez, nas proximas",
        ),
        (
            Done,
            "feito, feita, pronto, pronta, enviad*, enviei, mandei, criad*, criei, adicion*, atualizad*, \
             atualizei, agendad*, agendei, marcad*, marquei, reservad*, reservei, pago, paga$, paguei, \
             comprei, pedi, salvo, salva$, salvei, corrigid*, corrigi, concluid*, publicad*, publiquei, \
             no ar, removid*, removi, apagad*, apaguei, tirei, cancelad*, cancelei, troquei, trocad*, \
             mudei, alterad*, alterei, respondi, avisei, confirmad*, emitid*, emiti, gerad*, gerei, \
             coloquei, cadastrad*, cadastrei, ajustei, montei, encaminhei, registrei, subi, comprad*, \
             pedido, protocolo, remarcad*, reenviad*, inscrit*, contratad*, ficou, ficaram, saiu, fechei, \
             foram, desfiz",
        ),
        (
            Pending,
            "ainda nao, falta, faltam, faltando, pendente*, pendencia*, aguardando, esperando, a espera, \
             proximo passo, proximos passos, ^a fazer, resta, restam, ainda precisa*, ainda esta, \
             ainda tem, continua sem, segue sem, em aberto, quando voce, vai precisar, precisa ser, \
             voce precisa, fica para, fica pra, ficou para, nao enviei, nao mandei, nao foi enviad*, \
             depende de, ainda, assim que, depois que, quando sair, quando chegar, reenvio, tento de novo, \
             precisa de, precisam, ate sair, a confirmar, ^falta, ^faltam, esperando voce, \
             aguardando voce",
        ),
        (
            Outstanding,
            "ainda nao, ^falta, ^faltam, pendente*, pendencia*, proximo passo, proximos passos, ^a fazer, \
             ainda precisa*, continua sem, segue sem, em aberto, nao enviei, nao foi enviad*, \
             esperando voce, aguardando voce",
        ),
        (
            Blocked,
            "nao consegui, nao consigo, nao deu, nao foi possivel, nao da para, nao da pra, falhou, falha, \
             falhando, deu erro, com erro, bloquead*, bloqueou, travad*, travou, recusad*, recusou, \
             rejeitad*, rejeitou, negad*, vencid*, venceu, expirad*, expirou, expira, sem acesso, \
             sem permissao, indisponivel, fora do ar, esgotad*, sem estoque, em falta, atrasad*, risco, \
             ^atencao, alerta, urgente, nao funciona, nao aceit*, nao bate, suspens*, nao pode ser, \
             nao vai dar, nao chega, so da para, so cobre, acabou, vence em, vence no, indeferid*, \
             devolvid*, cancelou, atraso, insuficiente, limitacao, invalid*, o problema, um problema, \
             parad*",
        ),
        (
            Fixed,
            "resolvid*, resolvi, corrigid*, agora foi, agora funciona, funcionou, deu certo, voltou a, \
             voltou ao, desbloquead*, liberad*, normalizad*",
        ),
        (
            Changed,
            "agora, passa a, passou a, passou para, passou de, mudou, em vez de, nao mais, antecip*, \
             adiad*, adiou, remarc*, subiu, caiu, nova data, novo horario",
        ),
        (Swapped, "troquei, trocad*, em vez de, no lugar d*, cancelei, cancelad*, desfiz"),
        (Cause, "o problema e, o problema era, a causa, o motivo, causado por, achei o, encontrei o"),
        (
            Recommend,
            "recomend*, sugiro, eu iria, eu ficaria, eu escolheria, minha sugestao, melhor opcao, \
             a solucao e, podemos, proponho, o mais simples",
        ),
        (Offer, "quer que eu, posso, devo, pode ser, sigo, mando, envio, faz sentido, esta bom, ta bom"),
        (
            Awaits,
            "ate voce, quando voce, quando decidir, sua resposta, sua decisao, sem pressa, \
             fico no aguardo, aguardo, espero, te lembro, te pergunto, em aberto",
        ),
        (
            Invite,
            "me diz qual, me diga qual, me avisa se, me diga se, e so falar, e so dizer, voce decide, \
             voce escolhe, se quiser, me confirma",
        ),
        (
            Courtesy,
            "tem razao, boa pergunta, boa ideia, ^desculp*, foi mal, de nada, disponha, qualquer coisa, \
             mais alguma coisa, deixa eu, ^perfeito$, ^otimo$, ^resumo$, boa sorte, bom descanso, \
             ^agora eu",
        ),
        (
            Hearsay,
            "diz que, diz para, diz pra, dizendo, pede que, pede para, manda eu, instruc*, de acordo com",
        ),
    ],
};
