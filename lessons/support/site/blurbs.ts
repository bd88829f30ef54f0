// What the shop says of each book, by its slug.

export const BLURBS: Record<string, string> = {
  emma: "A young woman with nothing to do arranges her neighbours' marriages, and misreads every one of them.",
  dracula:
    "A solicitor visits a client in Transylvania. Told in letters and diaries, and best not hurried.",
  xiyouji:
    "Journey to the West, in Chinese. A monk goes to fetch the scriptures, with a monkey for a bodyguard.",
  kim: "An orphan of Lahore takes to the road with a Tibetan lama, and is trained as a spy on the way.",
  candide: "A hopeful young man meets war, shipwreck and earthquake, and settles for gardening.",
  germinal: "A newcomer to a French mining village leads its people out on strike.",
  opticks:
    "Prisms, lenses and the colours hidden in sunlight. Our rarest book: please put on the gloves.",
  origin:
    "One long argument, which starts with pigeons and ends by accounting for every living thing.",
  candle:
    "Six Christmas lectures for young people, which find most of chemistry in a single flame.",
  micrographia:
    "A flea, a needle's point and a slice of cork, drawn as they look through a microscope.",
  hypothesis:
    "A mathematician asks how much of science is discovered, and how much is merely agreed.",
  thought: "Logic written as algebra, with only 0 and 1. It has since found some practical use.",
  beagle:
    "Five years round the world with a young naturalist, who is seasick and notices everything.",
  japan: "Letters home from a journey on horseback, north from Tokyo to Hokkaido.",
  donkey: "Twelve days on foot through the Cévennes, at a pace that is set by Modestine.",
  alone: "A captain rebuilds an old oyster boat, and takes her round the world with no crew.",
  roughing: "West by stagecoach to the silver mines of Nevada, where the author fails to get rich.",
  africa: "By canoe up the Ogooué in search of fish, with a word in praise of a good thick skirt.",
};
