export const setupText = {
  rules: 'Rules',
  houseRules: 'House rules',
  format: 'Length',
  seats: 'Players',
  singles: 'Singles',
  doubles: 'Doubles',
  readRules: (name: string): string => `Read the ${name} rules`,
};
