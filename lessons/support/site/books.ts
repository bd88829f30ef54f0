// What Lantern Books has on its shelves.

export interface Book {
  slug: string;
  title: string;
  author: string;
  category: string;
  year: number;
  /** In pounds. */
  price: number;
  copies: number;
}

type Row = [
  slug: string,
  title: string,
  author: string,
  year: number,
  price: number,
  copies: number,
];

const SHELVES: Record<string, Row[]> = {
  fiction: [
    ["emma", "Emma", "Jane Austen", 1815, 6.5, 3],
    ["dracula", "Dracula", "Bram Stoker", 1897, 7, 1],
    ["xiyouji", "西游记", "吴承恩", 1592, 18, 2],
    ["kim", "Kim", "Rudyard Kipling", 1901, 4.25, 0],
    ["candide", "Candide", "Voltaire", 1759, 5, 4],
    ["germinal", "Germinal", "Émile Zola", 1885, 8.75, 2],
  ],
  science: [
    ["opticks", "Opticks", "Isaac Newton", 1704, 120, 1],
    ["origin", "On the Origin of Species", "Charles Darwin", 1859, 14, 5],
    ["candle", "The Chemical History of a Candle", "Michael Faraday", 1861, 9.5, 2],
    ["micrographia", "Micrographia", "Robert Hooke", 1665, 45, 0],
    ["hypothesis", "Science & Hypothesis", "Henri Poincaré", 1902, 11, 1],
    ["thought", "The Laws of Thought", "George Boole", 1854, 16.5, 3],
  ],
  travel: [
    ["beagle", "The Voyage of the Beagle", "Charles Darwin", 1839, 12, 2],
    ["japan", "Unbeaten Tracks in Japan", "Isabella Bird", 1880, 10.5, 1],
    ["donkey", "Travels with a Donkey", "Robert Louis Stevenson", 1879, 5.5, 6],
    ["alone", "Sailing Alone Around the World", "Joshua Slocum", 1900, 8, 0],
    ["roughing", "Roughing It", "Mark Twain", 1872, 7.25, 2],
    ["africa", "Travels in West Africa", "Mary Kingsley", 1897, 13, 1],
  ],
};

export const CATEGORIES = Object.keys(SHELVES);

export const BOOKS: Book[] = Object.entries(SHELVES).flatMap(([category, rows]) =>
  rows.map(([slug, title, author, year, price, copies]) => ({
    slug,
    title,
    author,
    category,
    year,
    price,
    copies,
  })),
);

export const booksOn = (category: string): Book[] =>
  BOOKS.filter((book) => book.category === category);

/** As a page spells it: "Fiction". */
export const shelfName = (category: string): string =>
  category.charAt(0).toUpperCase() + category.slice(1);

export const pathOfBook = ({ slug }: Book): string => `/book/${slug}`;
