"""Which East Asian code page a few words are in.

The same bytes are valid in most of them, and a general detector needs sentences. But only the right code page gives
everyday characters: the others give a random draw from thousands.
"""

import contextlib
import re
from statistics import fmean

# For each code page, the national standard behind it and the span there of the characters in general use.
GENERAL_USE = {
    "gb18030": ("gb2312", b"\xb0\xa1", b"\xd7\xf9"),
    "cp949": ("euc_kr", b"\xb0\xa1", b"\xc8\xfe"),
    "cp932": ("euc_jp", b"\xb0\xa1", b"\xcf\xd3"),
    "cp950": ("big5", b"\xa4\x40", b"\xc6\x7e"),
    "euc_jp": ("euc_jp", b"\xb0\xa1", b"\xcf\xd3"),
}
# Frequent characters of each language, with those of measurements and labels.
SHARED = (
    "一二三四五六七八九十百千年月日分秒大中小高低上下左右前后内外多少男女子人名姓性生死存有无不非未否是正常良好合格"
    "成功失身重量度率比值平均最初期间位置地方区域市国家学校科目行列序数字文本品色白青金水火土木山川石油花果米形面角直"
    "半深厚速力流能光温度气天雨血病症康心工作用利益收入支出消原因定理法式表示空全部等同相加算得点第次回件事物特指准型"
    "番号象限差密含糖房居住所道路海口東西南北新古老公民主自由通信交育教商客店台代在的了和我他要以可也对"
)
SIMPLIFIED = (
    "类别长宽编号体龄时间价格积标签结种级绩语总样组业务产销额费资贷购买卖单质状态压电风湿阳阴恶坏优负红绿蓝黄黑"
    "径距离计测试验实际预变参线图专职历经济华东广省县城乡车马鱼鸟猫狗叶萼瓣瓜轻动发现为这个们来说会过进开关应"
    "户员师班考及评项据征属输达错误异确满较强弱快慢短胖婚船舱票店货币元万里周"
)
TRADITIONAL = (
    "類別長寬編號體齡時間價積標籤結種級績語總樣組業務產銷額費資貸購買賣單質狀態壓電風濕陽陰惡壞優負紅綠藍黃黑"
    "徑距離計測試驗實際預變參線圖專職歷經濟廣縣車馬魚鳥貓狗葉萼瓣輕動發現為這個們來說會過進開關應"
    "戶員師班考及評項據屬輸錯誤異確較強弱快慢短婚元萬區國學數無氣溫點後對稱"
)
JAPANESE = (
    "類別長幅体齢時間価積標結種級績語総業務産売額費資購買単質状態圧電風湿陽陰悪優負赤緑黄黒径距離計測試験実際予変"
    "線図職歴経済県都府町村車馬魚鳥猫犬葉弁軽動発現会社開関応員評項属誤異確強弱短婚円万気後対値氏歳者個判可勝敗晴曇"
)
KOREAN = (
    "가각간감강값개거건검격결경계고공과관교구국군규그금급기길김나날남내너넓년노농높는능니다단답당대더데도동되된두득"
    "들등디라래량러력령로록료류률르를름리린마만망매면명모목몸무문물미민밀바반받방배백번법변별병보본부분불비사산상색생"
    "서석선설성세소속수순스습시식신실심아악안않압액야약양어업없에여역연열영예오온요용우운울원월위유율으은을음의이인일"
    "임입있자작잔장재저적전점정제조존종좋주준중즈증지직진질집차참체초총최추출측층치코크키타탈태터테토통트특파판패평포"
    "폭표품프피하학한할함합항해행험혈형호화확활회효후흡게꽃잎"
)
HIRAGANA_AND_KATAKANA = "".join(map(chr, [*range(0x3041, 0x3094), *range(0x30A1, 0x30F5), 0x30FC]))
EVERYDAY = {
    "gb18030": set(SHARED + SIMPLIFIED),
    "cp949": set(KOREAN),
    "cp932": set(SHARED + JAPANESE + HIRAGANA_AND_KATAKANA),
    "cp950": set(SHARED + TRADITIONAL),
    "euc_jp": set(SHARED + JAPANESE + HIRAGANA_AND_KATAKANA),
}
PUNCTUATION = re.compile("[\u3000、。，：；（）「」【】・％／℃０-９]")
# What an accent and the letter after it turn into, in a Western word.
IN_A_LATIN_WORD = re.compile(r"(?<=[A-Za-z])[^\x00-\x7f](?![^\x00-\x7f])|(?<![^\x00-\x7f])[^\x00-\x7f](?=[a-z])")
EVERYDAY_SCORE, GENERAL_SCORE = 1.0, 0.4


def likeliest(sample: bytes) -> tuple[str | None, bool]:
    """The code page whose reading is most familiar, if any fits, and whether that leaves little doubt."""
    scores = {}
    for page in GENERAL_USE:
        with contextlib.suppress(UnicodeError):
            scores[page] = _familiarity(sample.decode(page), page)
    if not any(scores.values()):
        return None, False
    best = max(scores, key=lambda page: scores[page])
    return best, scores[best] > GENERAL_SCORE + 0.1


def _familiarity(text: str, page: str) -> float:
    text = IN_A_LATIN_WORD.sub("\ufffd", PUNCTUATION.sub(" ", text))
    return fmean([_score(character, page) for character in set(text) if not character.isascii()] or [0])


def _score(character: str, page: str) -> float:
    standard, first, last = GENERAL_USE[page]
    if character in EVERYDAY[page]:
        return EVERYDAY_SCORE
    if "ｦ" <= character <= "ｿ":  # The later half-width katakana share their bytes with Cyrillic and Greek capitals.
        return GENERAL_SCORE
    return GENERAL_SCORE if first <= character.encode(standard, "ignore") <= last else 0
