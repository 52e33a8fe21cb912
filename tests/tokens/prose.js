/** @file Model-written prose in several languages. None of it was used to fit the token estimate. */

export const PROSE = {
  English: `Never share the supplier's prices with a customer.
The bakery on Mill Road closes early during the school holidays, so the bread order has to go in by Tuesday.
Please compare the three insurance quotes and tell me which of them covers flooding in the cellar.
Our landlord wants the meter readings before the inspection, and he has asked twice already.
The delivery van needs new tyres and a service before we lend it to anyone else.
Priya is organising the volunteers for the winter market, but she can't do the Saturday shift herself.
The accountant found a mistake in last quarter's payroll and thinks that two people were underpaid.
I walked past the old library this morning and noticed that the scaffolding has finally come down.
If the weather holds we could paint the shutters on Sunday, although the ladder is still at my brother's.
Nobody remembers who has the spare key to the storeroom, which is awkward because the fuse box is in there.`,
  Portuguese: `Nunca mostre os preços do fornecedor para um cliente.
A padaria da esquina fecha mais cedo nas férias escolares, então o pedido de pão precisa sair até terça.
Compara as três cotações de seguro e me diz qual delas cobre enchente no porão.
O proprietário quer a leitura do medidor antes da vistoria, e já cobrou duas vezes.
A caminhonete de entregas precisa de pneus novos e revisão antes de ser emprestada a alguém.
A Conceição está organizando os voluntários da feira de inverno, mas não pode ficar no turno de sábado.
O contador achou um erro na folha de pagamento do último trimestre e acha que duas pessoas receberam a menos.
Passei pela biblioteca antiga hoje de manhã e vi que finalmente tiraram os andaimes.
Se o tempo firmar, dá para pintar as janelas no domingo, só que a escada ainda está na casa do meu irmão.
Ninguém lembra quem ficou com a chave reserva do depósito, e o quadro de luz fica justamente lá.`,
  Chinese: `以后不要把供应商的报价告诉客户。
街角的面包店寒暑假期间提前打烊，所以面包的订单必须在周二之前发出去。
帮我比较三份保险方案，看看哪一份赔地下室的水灾。
房东要求验房之前抄好水电表，他已经催过两次了。
送货的面包车该换轮胎、做保养了，弄好之前先别借给别人。
小薇正在召集冬季市集的志愿者，不过周六那一班她自己来不了。
会计发现上个季度的工资表有错误，估计有两个人少发了钱。
今天早上路过老图书馆，看到外面的脚手架终于拆掉了。
如果天气不变，我们星期天可以把百叶窗刷一遍，只是梯子还在我哥哥家。
谁也不记得仓库的备用钥匙在哪里，偏偏配电箱就在里面。`,
  "traditional Chinese": `以後不要把供應商的報價告訴客戶。
颱風過後，頂樓的排水管被落葉塞住了，管理員說禮拜四才會派人來處理。
請幫我查一下從臺北到花蓮的火車還有沒有靠窗的座位。
會計發現上個季度的薪資表有錯誤，需要重新計算加班費。
阿嬤的藥快吃完了，記得帶健保卡去診所拿慢性處方箋。
這學期的攝影課改到晚上，教室也換到圖書館隔壁那棟。
夜市那家賣蚵仔煎的攤子搬走了，聽說老闆回鄉下種芒果。
合約裡關於違約金的條款寫得不太清楚，簽名之前最好再問律師。`,
  Japanese: `仕入れ先の価格はお客様に絶対に伝えないでください。
角のパン屋は夏休みの間は早く閉まるので、注文は火曜日までに出す必要があります。
三つの保険の見積もりを比較して、地下室の水害が補償されるか調べてください。
大家さんが点検の前にメーターの数字を知りたいそうです。
配達用のワゴン車はタイヤ交換と整備が必要なので、しばらく貸し出せません。
佐藤さんが冬のマーケットのボランティアを募集中ですが、土曜日は本人が来られません。
会計士が前の四半期の給与計算に誤りを見つけました。
今朝、古い図書館の前を通ったら、足場がやっと外されていました。`,
  Korean: `거래처 가격은 절대로 고객에게 알려 주지 마세요.
모퉁이 빵집은 방학 동안 일찍 문을 닫으니까 주문은 화요일까지 넣어야 합니다.
보험 견적 세 개를 비교해서 지하실 침수가 보장되는지 확인해 주세요.
집주인이 점검 전에 계량기 수치를 알려 달라고 벌써 두 번이나 연락했어요.
배달 차량은 타이어를 바꾸고 정비를 받아야 합니다.
회계사가 지난 분기 급여 명세서에서 오류를 발견했습니다.
오늘 아침 옛 도서관 앞을 지나가다가 공사가 드디어 끝난 것을 봤어요.
창고 여분 열쇠를 누가 가지고 있는지 아무도 기억하지 못합니다.`,
  Spanish: `Nunca le enseñes los precios del proveedor a un cliente.
El ascensor lleva una semana averiado y la vecina del quinto no puede bajar a hacer la compra.
Busca un tren a Zaragoza que llegue antes del mediodía y que admita bicicletas.
Mañana vienen a revisar la caldera, así que alguien tendrá que quedarse en casa.
La gestoría dice que falta una factura de septiembre y que sin ella no puede cerrar el trimestre.
Los niños terminan el colegio el día veinte y todavía no hemos reservado el campamento.
Si llueve el sábado, pasamos la comida al domingo y avisamos a los abuelos.`,
  German: `Gib die Einkaufspreise niemals an Kunden weiter.
Die Hausverwaltung hat die Nebenkostenabrechnung geschickt, aber die Heizkosten kommen mir zu hoch vor.
Such bitte eine Zugverbindung nach Lübeck, bei der wir höchstens einmal umsteigen müssen.
Am Donnerstag kommt der Schornsteinfeger, deshalb muss jemand vormittags zu Hause bleiben.
Die Steuerberaterin braucht noch die Belege für das Arbeitszimmer und die Fortbildung.
Im Keller steht seit dem Gewitter Wasser, und die Versicherung möchte Fotos davon haben.
Wenn das Wetter hält, streichen wir am Wochenende endlich den Gartenzaun.`,
  French: `Ne donne jamais les tarifs du fournisseur à un client.
La médiathèque ferme pour travaux jusqu'à la rentrée, il faut donc rendre les livres cette semaine.
Peux-tu vérifier si le devis du plombier comprend le remplacement du chauffe-eau ?
Ma sœur arrive vendredi soir et je n'ai toujours pas préparé la chambre d'amis.
Le comptable s'est aperçu qu'une facture de février avait été réglée deux fois.
S'il fait beau dimanche, nous irons au marché à vélo avec les enfants.
Personne ne sait où est passée la clé de la cave, ce qui tombe plutôt mal.`,
  Russian: `Никогда не сообщай клиентам цены поставщика.
Лифт не работает уже неделю, и соседка с пятого этажа не может выйти в магазин.
Найди поезд до Казани, который прибывает утром, и посмотри, есть ли нижние полки.
Завтра придут проверять счётчики, поэтому кто-то должен остаться дома.
Бухгалтер нашла ошибку в ведомости за прошлый квартал и просит прислать исходные данные.
Если в субботу будет дождь, перенесём поездку на дачу на воскресенье.
Никто не помнит, у кого запасной ключ от кладовки.`,
  Arabic: `لا تخبر الزبائن بأسعار المورد أبدا.
المخبز القريب يغلق مبكرا في العطلة المدرسية، لذلك يجب إرسال الطلب قبل يوم الثلاثاء.
قارن بين عروض التأمين الثلاثة وأخبرني أيها يغطي أضرار المياه.
صاحب البيت يريد قراءة العداد قبل موعد الفحص.
سيارة التوصيل تحتاج إلى إطارات جديدة وصيانة كاملة.
وجد المحاسب خطأ في رواتب الربع الماضي.
لا أحد يتذكر من أخذ المفتاح الاحتياطي للمخزن.`,
  Hindi: `सप्लायर के दाम ग्राहक को कभी मत बताना।
नुक्कड़ वाली बेकरी छुट्टियों में जल्दी बंद हो जाती है, इसलिए ऑर्डर मंगलवार तक भेजना होगा।
तीनों बीमा योजनाओं की तुलना करके बताओ कि किसमें बाढ़ का नुकसान शामिल है।
मकान मालिक को जाँच से पहले मीटर की रीडिंग चाहिए।
सामान पहुँचाने वाली गाड़ी के टायर बदलवाने हैं।
मुनीम को पिछली तिमाही के वेतन में एक गलती मिली है।
किसी को याद नहीं कि गोदाम की दूसरी चाबी किसके पास है।`,
  Vietnamese: `Đừng bao giờ cho khách biết giá của nhà cung cấp.
Tiệm bánh đầu phố đóng cửa sớm vào kỳ nghỉ hè, nên phải đặt hàng trước thứ ba.
Hãy so sánh ba gói bảo hiểm và cho tôi biết gói nào bồi thường khi ngập nước.
Chủ nhà muốn có chỉ số đồng hồ điện trước ngày kiểm tra.
Xe giao hàng cần thay lốp và bảo dưỡng.
Kế toán phát hiện một lỗi trong bảng lương quý trước.
Không ai nhớ chìa khóa dự phòng của nhà kho đang ở đâu.`,
  Thai: `อย่าบอกราคาของผู้ขายส่งให้ลูกค้ารู้เด็ดขาด
ร้านขนมปังหัวมุมปิดเร็วในช่วงปิดเทอม จึงต้องสั่งของก่อนวันอังคาร
ช่วยเปรียบเทียบประกันทั้งสามแบบแล้วบอกว่าแบบไหนคุ้มครองน้ำท่วม
เจ้าของบ้านต้องการเลขมิเตอร์ก่อนวันตรวจ
รถส่งของต้องเปลี่ยนยางและเข้าศูนย์
นักบัญชีพบข้อผิดพลาดในเงินเดือนของไตรมาสที่แล้ว
ไม่มีใครจำได้ว่ากุญแจสำรองของห้องเก็บของอยู่ที่ใคร`,
  Polish: `Nigdy nie podawaj klientom cen dostawcy.
Winda nie działa od tygodnia i sąsiadka z piątego piętra nie może zejść po zakupy.
Znajdź pociąg do Szczecina, który przyjeżdża przed południem i zabiera rowery.
Jutro przychodzą sprawdzić piec, więc ktoś musi zostać w domu.
Księgowa znalazła błąd na liście płac za poprzedni kwartał.
Jeśli w sobotę będzie padać, przełożymy wycieczkę na niedzielę.
Nikt nie pamięta, kto ma zapasowy klucz do piwnicy.`,
  emoji: `party 🎉🎂🥳
family 👩‍👩‍👧‍👦🏡
trip 🇧🇷✈️🧳
garden 🌱🪴🐌
gym 🏋🏽‍♀️💦
lunch 🍜🥟🧋
pets 🦜🐈‍⬛`,
};
